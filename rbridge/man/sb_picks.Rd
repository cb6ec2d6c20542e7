% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_picks}
\alias{sb_picks}
\title{Every pick so far}
\description{
Every pick so far.
}
\usage{
sb_picks(selector)
}
\arguments{
\item{selector}{A selector.}
}
\value{
A row a pick: \code{id}, \code{batch}, \code{predicted}, \code{score}, \code{reasons}, whether it was \code{random}, and its \code{outcome}, which is missing until it is recorded.
}
\examples{
set.seed(1)
claims <- data.frame(id = 1:600, region = c("north", "south", "west"), amount = rlnorm(600))
claims$outcome <- rbinom(600, 1, ifelse(claims$region == "west", 0.4, 0.1))
selector <- sb_selector_create(NULL, c("region", "amount"), random_share = 0.25)
sb_learn(selector, claims[1:300, ])
picks <- sb_select(selector, claims[301:600, ], n = 40, batch = "Monday")
sb_record(selector, picks[c("id", "outcome")])
head(sb_picks(selector))
sb_rate(selector)
}
