% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_epsilon_greedy}
\alias{sb_epsilon_greedy}
\title{The EpsilonGreedy policy}
\description{
Uniformly with probability \code{epsilon}, otherwise the highest response rate.
}
\usage{
sb_epsilon_greedy(epsilon = 0.1)
}
\arguments{
\item{epsilon}{Uniformly with probability \code{epsilon}, otherwise the highest response rate.}
}
\value{
An object of class \code{sb_epsilon_greedy}.
}
\examples{
design <- sb_design(sb_costs(promised = c(0, 2, 5), contact = 1), budget = 2000, waves = 5)
rates <- c(0.03, 0.08, 0.10)
policies <- list(sb_greedy(m = 20), sb_epsilon_first(0.2), sb_epsilon_greedy(0.2))
sb_simulate(design, policies, rates, reps = 20, seed = 1)
}
