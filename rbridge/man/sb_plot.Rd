% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_plot}
\alias{sb_plot}
\alias{sb_plot.sb_experiment}
\alias{sb_plot.sb_experiment_simulation}
\alias{sb_plot.sb_replay}
\alias{sb_plot.sb_selection_simulation}
\alias{sb_plot.sb_selector}
\alias{sb_plot.sb_simulation}
\alias{sb_plot.sb_study}
\alias{sb_plot.sb_sweep}
\title{Plot a study, an experiment, a selector or a simulation}
\description{
\strong{For an experiment.} Draw the experiment so far.

\strong{For an experiment simulation.} Draw the results against the budget, a line a policy.

\strong{For a replay.} Plot each policy over time.

\strong{For a selection simulation.} Plot the regret, with a panel a world.

\strong{For a selector.} Plot the selector's progress.

\strong{For a simulation.} Draw the results, and save the plot to \code{path} if given.

\code{kind} is \code{"completes"} (cumulative), \code{"pulls"} (by arm), \code{"costs"} (\code{\link[=sb_budgeted_thompson]{sb_budgeted_thompson()}}'s markup on each stratum), \code{"shares"} (of the completes, over time) or \code{"effective_n"} (its spread over runs).

\strong{For a study.} Draw the study's progress, and save the plot to \code{path} if given.

\code{kind} is \code{"spending"}, \code{"shares"}, \code{"response"}, \code{"weights"}, or \code{"overview"} for all four.

\strong{For a sweep.} Draw the effective sample against the budget, marking \code{effective_n}; save it to \code{path}.
}
\usage{
sb_plot(x, ...)

\method{sb_plot}{sb_experiment}(x, kind = "estimates", path = NULL, ...)

\method{sb_plot}{sb_experiment_simulation}(x, kind = "all", path = NULL, ...)

\method{sb_plot}{sb_replay}(x, kind = "hits", path = NULL, ...)

\method{sb_plot}{sb_selection_simulation}(
  x, kind = "sensitivity", path = NULL, ...
)

\method{sb_plot}{sb_selector}(x, kind = "hits", path = NULL, ...)

\method{sb_plot}{sb_simulation}(x, kind = "completes", path = NULL, ...)

\method{sb_plot}{sb_study}(x, kind = "overview", path = NULL, ...)

\method{sb_plot}{sb_sweep}(x, effective_n = NULL, path = NULL, ...)
}
\arguments{
\item{x}{An experiment, an experiment simulation, a replay, a selection simulation, a selector, a simulation, a study or a sweep.}
\item{kind}{\strong{For an experiment.} \code{"estimates"} for the arms and contrasts with their 95\% intervals, or \code{"probabilities"} for each arm's share of each batch.

\strong{For an experiment simulation.} \code{"all"}, or one of \code{"picked_best"}, \code{"regret"}, \code{"cumulative_regret"}, \code{"error"}, \code{"coverage"} and \code{"width"}.

\strong{For a replay.} \code{"hits"} for the hits so far, or \code{"rate"} for the hit rate so far.

\strong{For a selection simulation.} \code{"sensitivity"} for the final regret against alpha, or \code{"regret"} for its growth over time at the alpha nearest to 1.

\strong{For a selector.} \code{"hits"} for the hits over time, or \code{"coefficients"} for the 20 largest terms.

\strong{For a simulation.} \code{kind} is \code{"completes"} (cumulative), \code{"pulls"} (by arm), \code{"costs"} (\code{\link[=sb_budgeted_thompson]{sb_budgeted_thompson()}}'s markup on each stratum), \code{"shares"} (of the completes, over time) or \code{"effective_n"} (its spread over runs).

\strong{For a study.} \code{kind} is \code{"spending"}, \code{"shares"}, \code{"response"}, \code{"weights"}, or \code{"overview"} for all four.}
\item{path}{A file to save the plot in, such as \code{"plot.png"}, in place of drawing it.}
\item{effective_n}{Draw the effective sample against the budget, marking \code{effective_n}; save it to \code{path}.}
\item{...}{The arguments shown for each class. Any other is an error.}
}
\value{
The first argument, invisibly. The plot is drawn on the current graphics device, or saved.
}
\examples{
design <- sb_design(sb_costs(promised = c(0, 2, 5), contact = 1), budget = 2000, waves = 5)
rates <- c(0.03, 0.08, 0.10)
sim <- sb_simulate(design, list(sb_thompson(), sb_random()), rates, reps = 50, seed = 1)
sb_summary(sim)
sb_plot(sim, "pulls")
}
