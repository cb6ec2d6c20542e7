% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_summary}
\alias{sb_summary}
\alias{sb_summary.sb_experiment_simulation}
\alias{sb_summary.sb_replay}
\alias{sb_summary.sb_selection_simulation}
\alias{sb_summary.sb_simulation}
\alias{sb_summary.sb_sweep}
\title{Summarise a simulation or a backtest}
\description{
\strong{For an experiment simulation.} Means by policy and budget, each with its Monte Carlo standard error as \code{_se}.

\strong{For a replay.} Compare the policies.

\strong{For a selection simulation.} Compare the algorithms.

\strong{For a simulation.} A row a policy: means with Monte Carlo standard errors (\code{_se}), and the share of runs that overspent.

\strong{For a sweep.} A row a design, budget and policy: means, with Monte Carlo standard errors (\code{_se}).
}
\usage{
sb_summary(x, ...)

\method{sb_summary}{sb_experiment_simulation}(x, by_arm = FALSE, ...)

\method{sb_summary}{sb_replay}(x, ...)

\method{sb_summary}{sb_selection_simulation}(x, ...)

\method{sb_summary}{sb_simulation}(x, ...)

\method{sb_summary}{sb_sweep}(x, ...)
}
\arguments{
\item{x}{An experiment simulation, a replay, a selection simulation, a simulation or a sweep.}
\item{by_arm}{Give a row an arm or contrast, with its \code{n}, how often its estimate was \code{available}, and that estimate's \code{bias}, absolute \code{error}, \code{coverage} and \code{width}.}
\item{...}{The arguments shown for each class. Any other is an error.}
}
\value{
\strong{For an experiment simulation, a simulation or a sweep.} A data frame.

\strong{For a replay.} A row a policy: the cases \code{checked} and the \code{hits} in a run (the total outcome, if it is a number), the \code{hit_rate}, its \code{std_error} from day-to-day variation, and the \code{lift}: its ratio to random picks'.

\strong{For a selection simulation.} A row for each \code{world}, \code{policy} and \code{alpha}: the \code{hit_rate}, the cumulative \code{regret}, and its Monte Carlo \code{std_error}.
}
\examples{
design <- sb_design(sb_costs(promised = c(0, 2, 5), contact = 1), budget = 2000, waves = 5)
rates <- c(0.03, 0.08, 0.10)
sim <- sb_simulate(design, list(sb_thompson(), sb_random()), rates, reps = 50, seed = 1)
sb_summary(sim)
sb_plot(sim, "pulls")
}
