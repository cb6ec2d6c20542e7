% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_thompson}
\alias{sb_thompson}
\title{The Thompson policy}
\description{
The highest draw from each arm's posterior, whatever it costs.

\code{prior} is the Beta prior's \code{c(alpha, beta)}, or a table with columns \code{alpha} and \code{beta} and any of the stratum variables and \code{offer} (\code{arm} in a pilot).
}
\usage{
sb_thompson(prior = c(1, 1))
}
\arguments{
\item{prior}{\code{prior} is the Beta prior's \code{c(alpha, beta)}, or a table with columns \code{alpha} and \code{beta} and any of the stratum variables and \code{offer} (\code{arm} in a pilot).}
}
\value{
An object of class \code{sb_thompson}.
}
\examples{
design <- sb_design(sb_costs(promised = c(0, 2, 5), contact = 1), budget = 2000, waves = 5)
rates <- c(0.03, 0.08, 0.10)
policies <- list(sb_thompson(prior = c(1, 9)), sb_budgeted_thompson())
sb_simulate(design, policies, rates, reps = 20, seed = 1)
}
