% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_sparse_ucb}
\alias{sb_sparse_ucb}
\title{The SparseUCB policy}
\description{
The highest optimistic prediction of a Bayesian regression that learns which variables and pairs matter.

It has nothing to tune, and lets the effect of a number bend.
}
\usage{
sb_sparse_ucb()
}
\value{
An object of class \code{sb_sparse_ucb}.
}
\examples{
set.seed(1)
claims <- data.frame(id = 1:600, region = c("north", "south", "west"), amount = rlnorm(600))
claims$outcome <- rbinom(600, 1, ifelse(claims$region == "west", 0.4, 0.1))
policies <- list(sb_sparse_ucb(), sb_lin_ucb(alpha = 0.5), sb_select_lin_ucb())
sb_replay(claims, policies, arrive = 100, check = 20, seed = 1)
}
