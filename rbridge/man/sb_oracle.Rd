% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_oracle}
\alias{sb_oracle}
\title{The Oracle policy}
\description{
The planner, given the true response rates. It exists only in simulations, as a ceiling.

\code{goal} is as in \code{\link[=sb_planner]{sb_planner()}}.
}
\usage{
sb_oracle(goal = "effective_n")
}
\arguments{
\item{goal}{\code{goal} is as in \code{\link[=sb_planner]{sb_planner()}}.}
}
\value{
An object of class \code{sb_oracle}.
}
\examples{
design <- sb_design(sb_costs(promised = c(0, 2, 5), contact = 1), budget = 2000, waves = 5)
rates <- c(0.03, 0.08, 0.10)
sb_simulate(design, list(sb_planner(), sb_oracle()), rates, reps = 10, seed = 1)
}
