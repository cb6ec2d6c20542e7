% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_coefficients}
\alias{sb_coefficients}
\title{What the model has learned, in log odds for a yes/no outcome}
\description{
What the model has learned, in log odds for a yes/no outcome. These describe; they are not causal effects.
}
\usage{
sb_coefficients(selector, level = 0.95)
}
\arguments{
\item{selector}{A selector.}
\item{level}{The posterior probability of each interval, by a normal approximation.}
}
\value{
A row a term, largest first after the intercept: \code{term}, \code{estimate}, \code{std_error}, \code{conf_low}, \code{conf_high}, and the checked \code{cases} that have it. \code{\link[=sb_lin_ucb]{sb_lin_ucb()}} compares a level with the first in alphabetical order. \code{\link[=sb_sparse_ucb]{sb_sparse_ucb()}} compares it with the average checked case, and adds \code{prob_matters}, the chance that its variable, or pair of variables, has any effect.
}
\examples{
set.seed(1)
claims <- data.frame(id = 1:600, region = c("north", "south", "west"), amount = rlnorm(600))
claims$outcome <- rbinom(600, 1, ifelse(claims$region == "west", 0.4, 0.1))
selector <- sb_selector_create(NULL, c("region", "amount"), random_share = 0.25)
sb_learn(selector, claims[1:300, ])
sb_coefficients(selector)
sb_predict(selector, data.frame(region = c("north", "west"), amount = 1))
}
