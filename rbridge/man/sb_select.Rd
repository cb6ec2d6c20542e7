% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_select}
\alias{sb_select}
\title{Pick the cases to check}
\description{
Pick the cases to check. None is ever picked twice, and the same batch again returns the same picks.
}
\usage{
sb_select(selector, cases, n = 20, batch = NULL)
}
\arguments{
\item{selector}{A selector.}
\item{cases}{A table or file of candidates, with the id and the features.}
\item{n}{How many to pick. If there are fewer candidates, all are picked.}
\item{batch}{Any label for this batch, such as the date. By default the candidates' ids identify it.}
}
\value{
The picked rows, best first, with \code{predicted} (the expected outcome), \code{score} (that, plus a bonus for what checking would teach) and \code{reasons} (the terms that most raise the prediction, and by how much). A column of yours with one of those names gets \code{_given} added to its name.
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
