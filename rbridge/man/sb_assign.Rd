% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_assign}
\alias{sb_assign}
\title{Assign people to arms, as the next batch}
\description{
Assign people to arms, as the next batch. Anyone assigned before keeps their arm, and costs nothing more.

A person is taken only while the money left would cover the dearest arm. Those who are not, at the end of the list, are left out with a warning.
}
\usage{
sb_assign(experiment, ids)
}
\arguments{
\item{experiment}{An experiment.}
\item{ids}{The people's ids, or one id.}
}
\value{
A row a person: \code{id}, \code{arm}, the \code{probability} of that arm, and \code{batch}.
}
\examples{
set.seed(1)
pilot <- sb_experiment_create(NULL, arms = c("A", "B"))
people <- sb_assign(pilot, 1:200)
people$outcome <- rbinom(200, 1, c(A = 0.2, B = 0.4)[people$arm])
sb_record(pilot, people[c("id", "outcome")])
head(sb_assign(pilot, 201:300))
sb_batches(pilot)
head(sb_assignments(pilot))
tail(sb_probabilities(pilot))
}
