% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_top_two_thompson}
\alias{sb_top_two_thompson}
\title{The TopTwoThompson policy}
\description{
Splits effort between a likely leader and its challenger (Russo 2016). The default in an experiment.

Of the two, more people go to the arm where a dollar removes more uncertainty, so cheap arms get more. With \code{use_costs = FALSE} the split ignores costs; the budget is still charged for them.
}
\usage{
sb_top_two_thompson(use_costs = TRUE)
}
\arguments{
\item{use_costs}{With \code{use_costs = FALSE} the split ignores costs; the budget is still charged for them.}
}
\value{
An object of class \code{sb_top_two_thompson}.
}
\examples{
policies <- list(sb_top_two_thompson(), sb_exploration_sampling(), sb_normal_ucb())
sb_simulate_experiment(c(A = 0.2, B = 0.25, C = 0.3), 600, policies, reps = 20, seed = 1)
}
