% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_design}
\alias{sb_design}
\title{What a survey may spend, on whom, and when}
\description{
What a survey may spend, on whom, and when.

\code{costs} lists the offers. \code{budget} is all the money there is, and \code{pulls} caps the number of invitations. \code{targets} is the population to match; without it there is one stratum. \code{waves} is the number of mailings; without it a simulation learns after every invitation. Silence counts as nonresponse after \code{response_days}. \code{overspend_risk} is the chance, over the whole study, that promises claimed within that time exceed the budget; 0 reserves every promise in full.
}
\usage{
sb_design(
  costs, budget = NULL, targets = NULL, waves = NULL, pulls = NULL,
  response_days = 28, overspend_risk = 0.001
)
}
\arguments{
\item{costs}{\code{costs} lists the offers.}
\item{budget}{\code{budget} is all the money there is, and \code{pulls} caps the number of invitations.}
\item{targets}{\code{targets} is the population to match; without it there is one stratum.}
\item{waves}{\code{waves} is the number of mailings; without it a simulation learns after every invitation.}
\item{pulls}{\code{budget} is all the money there is, and \code{pulls} caps the number of invitations.}
\item{response_days}{Silence counts as nonresponse after \code{response_days}.}
\item{overspend_risk}{\code{overspend_risk} is the chance, over the whole study, that promises claimed within that time exceed the budget; 0 reserves every promise in full.}
}
\value{
An object of class \code{sb_design}.
}
\examples{
sb_design(sb_costs(promised = c(0, 5)), budget = 4000, targets = sb_census_targets("sex"), waves = 4)
}
