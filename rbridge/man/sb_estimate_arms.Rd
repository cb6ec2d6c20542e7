% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_estimate_arms}
\alias{sb_estimate_arms}
\title{Estimate each arm's mean from the log of an adaptive experiment, in order of assignment}
\description{
Estimate each arm's mean from the log of an adaptive experiment, in order of assignment.
}
\usage{
sb_estimate_arms(
  arm, outcome, probabilities, method = "two_point", decay = 0.7, level = 0.95,
  control = NULL
)
}
\arguments{
\item{arm}{The label of the arm that each person got.}
\item{outcome}{Each person's outcome: yes/no or a number. People without one are left out, with a warning.}
\item{probabilities}{A table with a row a person and a column an arm, named by its label: the chances that the person faced.}
\item{method}{The weights of Hadad et al. (2021): \code{"two_point"}, \code{"constant_allocation"}, \code{"propensity"} or \code{"uniform"}. Or \code{"stabilised"}, the weighted mean that \code{sb_estimate()} reports, which does not depend on the order of the rows or on where the outcome's scale starts.}
\item{decay}{For \code{"two_point"}, how fast a losing arm's probability could fall: as t to the power -decay.}
\item{level}{The confidence level.}
\item{control}{An arm to subtract from each of the others, which adds rows such as \code{B - A}.}
}
\value{
A row an arm or contrast: \code{arm}, \code{n}, \code{estimate}, \code{std_error}, \code{conf_low} and \code{conf_high}. The limits are score intervals, which hold at low rates; they are not the estimate plus or minus two standard errors. The estimate is missing for an arm that someone had no chance of getting, or that has no outcome (fewer than two, if numeric).
}
\examples{
set.seed(1)
pilot <- sb_experiment_create(NULL, arms = c("A", "B"))
people <- sb_assign(pilot, 1:200)
people$outcome <- rbinom(200, 1, c(A = 0.2, B = 0.4)[people$arm])
sb_record(pilot, people[c("id", "outcome")])
log <- sb_assignments(pilot)
sb_estimate_arms(log$arm, log$outcome, sb_probabilities(pilot), control = "A")
}
