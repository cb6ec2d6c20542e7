% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_random}
\alias{sb_random}
\title{The Random policy}
\description{
Any arm, uniformly.
}
\usage{
sb_random()
}
\value{
An object of class \code{sb_random}.
}
\examples{
design <- sb_design(sb_costs(promised = c(0, 2, 5), contact = 1), budget = 2000, waves = 5)
rates <- c(0.03, 0.08, 0.10)
sb_simulate(design, list(sb_random(), sb_stratified(offer = "$2")), rates, reps = 20, seed = 1)
}
