% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_assignments}
\alias{sb_assignments}
\title{The assignments of an experiment}
\description{
A row a person: \code{id}, \code{arm}, \code{probability}, \code{batch}, and \code{outcome}, which may be missing.
}
\usage{
sb_assignments(experiment)
}
\arguments{
\item{experiment}{An experiment.}
}
\value{
A data frame.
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
