% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_recommend}
\alias{sb_recommend}
\title{Name the arm to choose now, and the expected loss from stopping here}
\description{
Name the arm to choose now, and the expected loss from stopping here.
}
\usage{
sb_recommend(experiment, goal = NULL)
}
\arguments{
\item{experiment}{An experiment.}
\item{goal}{\code{"best"} or \code{"per_dollar"}. The default is the experiment's own.}
}
\value{
The \code{arm}, its \code{\link[=sb_prob_best]{sb_prob_best()}} and its \code{expected_loss}, and a table \code{arms} of the same for every arm. An object of class \code{sb_recommendation}. It is a list of:
\describe{
\item{\code{arm}}{The arm with the least expected loss.}
\item{\code{goal}}{\code{"best"} or \code{"per_dollar"}.}
\item{\code{prob_best}}{The posterior probability that it is the best.}
\item{\code{expected_loss}}{How far it is expected to fall short of the true best, in the outcome's units (a dollar, if that is the goal). Further data can gain no more than this.}
\item{\code{arms}}{A row an arm: \code{arm}, \code{n}, \code{value} (the posterior mean), \code{\link[=sb_prob_best]{sb_prob_best()}} and \code{expected_loss}.}
}
}
\examples{
set.seed(1)
pilot <- sb_experiment_create(NULL, arms = c("A", "B"))
people <- sb_assign(pilot, 1:200)
people$outcome <- rbinom(200, 1, c(A = 0.2, B = 0.4)[people$arm])
sb_record(pilot, people[c("id", "outcome")])
sb_recommend(pilot)
}
