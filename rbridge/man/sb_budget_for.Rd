% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_budget_for}
\alias{sb_budget_for}
\alias{sb_budget_for.sb_experiment_simulation}
\alias{sb_budget_for.sb_sweep}
\title{Find the budget that a goal needs}
\description{
\strong{For an experiment simulation.} The \code{budget} at which each \code{policy} picks the best arm with this chance.

It is interpolated between the budgets simulated, and is missing unless they lie on both sides of it.

\strong{For a sweep.} The budget that each design and policy needs, read between those swept; missing if outside them.
}
\usage{
sb_budget_for(x, ...)

\method{sb_budget_for}{sb_experiment_simulation}(x, chance = 0.95, ...)

\method{sb_budget_for}{sb_sweep}(x, effective_n, chance = NULL, ...)
}
\arguments{
\item{x}{An experiment simulation or a sweep.}
\item{chance}{\strong{For an experiment simulation.} As described above.

\strong{For a sweep.} The chance of reaching it, such as 0.9. By default it is reached on average.}
\item{effective_n}{The effective sample size wanted.}
\item{...}{The arguments shown for each class. Any other is an error.}
}
\value{
A data frame.
}
\examples{
design <- sb_design(sb_costs(promised = c(0, 2, 5), contact = 1), budget = 2000, waves = 5)
rates <- c(0.03, 0.08, 0.10)
sweep <- sb_sweep(design, sb_thompson(), rates, budgets = c(1000, 2000, 4000), reps = 20, seed = 1)
sb_budget_for(sweep, effective_n = 100)
}
