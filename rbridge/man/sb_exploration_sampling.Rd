% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_exploration_sampling}
\alias{sb_exploration_sampling}
\title{The ExplorationSampling policy}
\description{
Assigns in proportion to p(1 - p), where p is an arm's chance of being best (Kasy and Sautmann 2021).
}
\usage{
sb_exploration_sampling()
}
\value{
An object of class \code{sb_exploration_sampling}.
}
\examples{
policies <- list(sb_top_two_thompson(), sb_exploration_sampling(), sb_normal_ucb())
sb_simulate_experiment(c(A = 0.2, B = 0.25, C = 0.3), 600, policies, reps = 20, seed = 1)
}
