% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_close_batch}
\alias{sb_close_batch}
\title{Release the money held for a cut-point batch's unfilled places}
\description{
Release the money held for a cut-point batch's unfilled places. Record its last export first.
}
\usage{
sb_close_batch(experiment, batch)
}
\arguments{
\item{experiment}{An experiment.}
\item{batch}{The number given to \code{\link[=sb_cut_points]{sb_cut_points()}}.}
}
\value{
The first argument, invisibly, so that a pipe can go on.
}
\examples{
pilot <- sb_experiment_create(NULL, arms = c("A", "B"), budget = 300, seed = 1)
sb_cut_points(pilot, batch = 1, size = 100)
pilot |> sb_close_batch(1) |> sb_status()
}
