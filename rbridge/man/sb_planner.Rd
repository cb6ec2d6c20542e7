% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_planner}
\alias{sb_planner}
\title{The Planner policy}
\description{
Learns response rates across all strata and offers at once, and buys the best sample the money allows.

\code{goal} is \code{"effective_n"}, the largest effective sample after weighting, or \code{"quotas"}, completes in proportion to the targets. \code{prior} is optional: a guess at the response rate, an earlier study, or a table of earlier results with \code{invited}, \code{completes}, and any of \code{prepaid}, \code{promised} and the stratum variables.
}
\usage{
sb_planner(goal = "effective_n", prior = NULL)
}
\arguments{
\item{goal}{\code{goal} is \code{"effective_n"}, the largest effective sample after weighting, or \code{"quotas"}, completes in proportion to the targets.}
\item{prior}{\code{prior} is optional: a guess at the response rate, an earlier study, or a table of earlier results with \code{invited}, \code{completes}, and any of \code{prepaid}, \code{promised} and the stratum variables.}
}
\value{
An object of class \code{sb_planner}.
}
\examples{
design <- sb_design(sb_costs(promised = c(0, 2, 5), contact = 1), budget = 2000, waves = 5)
rates <- c(0.03, 0.08, 0.10)
sb_simulate(design, list(sb_planner(), sb_oracle()), rates, reps = 10, seed = 1)
}
