% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_ucb}
\alias{sb_ucb}
\title{The UCB policy}
\description{
The highest upper confidence bound on the response rate, whatever it costs.
}
\usage{
sb_ucb()
}
\value{
An object of class \code{sb_ucb}.
}
\examples{
design <- sb_design(sb_costs(promised = c(0, 2, 5), contact = 1), budget = 2000, waves = 5)
rates <- c(0.03, 0.08, 0.10)
sb_simulate(design, list(sb_ucb(), sb_kube()), rates, reps = 20, seed = 1)
}
