% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_rate}
\alias{sb_rate}
\title{Estimate the rate of hits, or the mean outcome, among all the cases offered, from the random picks}
\description{
Estimate the rate of hits, or the mean outcome, among all the cases offered, from the random picks.
}
\usage{
sb_rate(selector, level = 0.95)
}
\arguments{
\item{selector}{A selector.}
\item{level}{The confidence level.}
}
\value{
One row: \code{estimate}, \code{std_error}, \code{conf_low}, \code{conf_high}, the \code{n} random picks with findings, and the \code{cases} that they stand for. A case counts once for each batch in which it was offered.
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
