% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_experiment_open}
\alias{sb_experiment_open}
\title{Open an experiment's file}
\description{
Open a file made by \code{\link[=sb_experiment_create]{sb_experiment_create()}}.
}
\usage{
sb_experiment_open(path)
}
\arguments{
\item{path}{The file.}
}
\value{
An object of class \code{sb_experiment}.
}
\examples{
file <- tempfile(fileext = ".db")
sb_experiment_create(file, c("A", "B", "C"), costs = c(1, 1, 2), budget = 500, seed = 1)
sb_experiment_open(file)
}
