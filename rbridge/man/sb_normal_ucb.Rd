% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_normal_ucb}
\alias{sb_normal_ucb}
\title{The NormalUCB policy}
\description{
The highest upper confidence bound on the mean, with forced pulls of neglected arms (Auer et al. 2002).

The rule itself leaves nothing to chance, so its estimates rest on the experiment's probability floor.
}
\usage{
sb_normal_ucb()
}
\value{
An object of class \code{sb_normal_ucb}.
}
\examples{
policies <- list(sb_top_two_thompson(), sb_exploration_sampling(), sb_normal_ucb())
sb_simulate_experiment(c(A = 0.2, B = 0.25, C = 0.3), 600, policies, reps = 20, seed = 1)
}
