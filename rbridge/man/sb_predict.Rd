% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_predict}
\alias{sb_predict}
\title{Score cases without picking any}
\description{
Score cases without picking any.
}
\usage{
sb_predict(selector, cases)
}
\arguments{
\item{selector}{A selector.}
\item{cases}{A table or file with the features.}
}
\value{
Every row, in its order, with \code{predicted}, \code{score} and \code{reasons} as in \code{\link[=sb_select]{sb_select()}}.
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
