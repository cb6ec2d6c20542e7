% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_budgeted_thompson}
\alias{sb_budgeted_thompson}
\title{The BudgetedThompson policy}
\description{
The highest posterior draw per dollar of face cost.

\code{gamma} marks up the cost of over-represented strata, more so as the money goes; 0 ignores the targets. \code{prior} is as in \code{\link[=sb_thompson]{sb_thompson()}}.
}
\usage{
sb_budgeted_thompson(gamma = 2, prior = c(1, 1))
}
\arguments{
\item{gamma}{\code{gamma} marks up the cost of over-represented strata, more so as the money goes; 0 ignores the targets.}
\item{prior}{\code{prior} is as in \code{\link[=sb_thompson]{sb_thompson()}}.}
}
\value{
An object of class \code{sb_budgeted_thompson}.
}
\examples{
design <- sb_design(sb_costs(promised = c(0, 2, 5), contact = 1), budget = 2000, waves = 5)
rates <- c(0.03, 0.08, 0.10)
policies <- list(sb_thompson(prior = c(1, 9)), sb_budgeted_thompson())
sb_simulate(design, policies, rates, reps = 20, seed = 1)
}
