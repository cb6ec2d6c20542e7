% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_prob_best}
\alias{sb_prob_best}
\title{Each arm's posterior probability of having the highest success rate}
\description{
Each arm's posterior probability of having the highest success rate.
}
\usage{
sb_prob_best(successes, trials, prior = c(1, 1))
}
\arguments{
\item{successes}{The number of successes in each arm.}
\item{trials}{The number of people in each arm, or one number for all.}
\item{prior}{The shapes (alpha, beta) of every arm's Beta prior. The default is flat.}
}
\value{
One probability an arm, in the order given. They sum to one.
}
\examples{
sb_prob_best(successes = c(12, 20, 18), trials = 100)
}
