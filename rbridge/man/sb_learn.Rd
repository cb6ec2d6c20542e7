% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_learn}
\alias{sb_learn}
\title{Learn from cases that were checked earlier, or by someone else}
\description{
Learn from cases that were checked earlier, or by someone else. They will not be picked.
}
\usage{
sb_learn(selector, history, outcome = "outcome")
}
\arguments{
\item{selector}{A selector.}
\item{history}{A table or file with the id, the features and the outcome. Rows with no outcome are skipped.}
\item{outcome}{The outcome's column.}
}
\value{
The number of findings that were new.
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
