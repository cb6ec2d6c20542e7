% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_design}
\alias{sb_design}
\title{What a survey may spend, on whom, and when}
\description{
What a survey may spend, on whom, and when.
}
\usage{
sb_design(
  costs, budget = NULL, targets = NULL, waves = NULL, pulls = NULL,
  response_days = 28, overspend_risk = 0.001
)
}
\arguments{
\item{costs}{The offers, from \code{\link[=sb_costs]{sb_costs()}}.}
\item{budget}{All the money there is. By default there is no limit.}
\item{targets}{The population to match. Without it there is one stratum.}
\item{waves}{The number of mailings. Without it a simulation learns after every invitation; a study needs it.}
\item{pulls}{The most invitations to send.}
\item{response_days}{The days after which silence counts as nonresponse.}
\item{overspend_risk}{The chance, over the whole study, that promises claimed within those days exceed the budget. 0 reserves every promise in full.}
}
\value{
An object of class \code{sb_design}.
}
\examples{
sb_design(sb_costs(promised = c(0, 5)), budget = 4000, targets = sb_census_targets("sex"), waves = 4)
}
