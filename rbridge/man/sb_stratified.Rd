% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_stratified}
\alias{sb_stratified}
\title{The Stratified policy}
\description{
Invitations in proportion to the targets, at the \code{offer} with that label, or evenly over all offers.
}
\usage{
sb_stratified(offer = NULL)
}
\arguments{
\item{offer}{Invitations in proportion to the targets, at the \code{offer} with that label, or evenly over all offers.}
}
\value{
An object of class \code{sb_stratified}.
}
\examples{
design <- sb_design(sb_costs(promised = c(0, 2, 5), contact = 1), budget = 2000, waves = 5)
rates <- c(0.03, 0.08, 0.10)
sb_simulate(design, list(sb_random(), sb_stratified(offer = "$2")), rates, reps = 20, seed = 1)
}
