% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_lin_ucb}
\alias{sb_lin_ucb}
\title{The LinUCB policy}
\description{
The highest prediction of a ridge regression, plus \code{alpha} times a measure of how unfamiliar the case is.

\code{ridge} is the penalty on the squared coefficients, or \code{"cv"} to cross-validate it on the findings so far.
}
\usage{
sb_lin_ucb(alpha = 1, ridge = 1)
}
\arguments{
\item{alpha}{The highest prediction of a ridge regression, plus \code{alpha} times a measure of how unfamiliar the case is.}
\item{ridge}{\code{ridge} is the penalty on the squared coefficients, or \code{"cv"} to cross-validate it on the findings so far.}
}
\value{
An object of class \code{sb_lin_ucb}.
}
\examples{
set.seed(1)
claims <- data.frame(id = 1:600, region = c("north", "south", "west"), amount = rlnorm(600))
claims$outcome <- rbinom(600, 1, ifelse(claims$region == "west", 0.4, 0.1))
policies <- list(sb_sparse_ucb(), sb_lin_ucb(alpha = 0.5), sb_select_lin_ucb())
sb_replay(claims, policies, arrive = 100, check = 20, seed = 1)
}
