% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_select_lin_ucb}
\alias{sb_select_lin_ucb}
\title{The SelectLinUCB policy}
\description{
\code{\link[=sb_lin_ucb]{sb_lin_ucb()}} on the columns that a lasso keeps.

The lasso runs once, on the first \code{at} findings, or by default after every batch. \code{alpha} and \code{ridge} are as in \code{\link[=sb_lin_ucb]{sb_lin_ucb()}}.
}
\usage{
sb_select_lin_ucb(alpha = 1, at = NULL, ridge = 1)
}
\arguments{
\item{alpha}{\code{alpha} and \code{ridge} are as in \code{\link[=sb_lin_ucb]{sb_lin_ucb()}}.}
\item{at}{The lasso runs once, on the first \code{at} findings, or by default after every batch.}
\item{ridge}{\code{alpha} and \code{ridge} are as in \code{\link[=sb_lin_ucb]{sb_lin_ucb()}}.}
}
\value{
An object of class \code{sb_select_lin_ucb}.
}
\examples{
set.seed(1)
claims <- data.frame(id = 1:600, region = c("north", "south", "west"), amount = rlnorm(600))
claims$outcome <- rbinom(600, 1, ifelse(claims$region == "west", 0.4, 0.1))
policies <- list(sb_sparse_ucb(), sb_lin_ucb(alpha = 0.5), sb_select_lin_ucb())
sb_replay(claims, policies, arrive = 100, check = 20, seed = 1)
}
