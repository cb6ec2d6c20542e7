% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_paper_world}
\alias{sb_paper_world}
\title{A simulated world of offers, as in Lal (2022)}
\description{
Offers of $2, $5, $10 or $20, whose response rates tend to rise with the amount (equations 3.1 and 3.2).

\code{arms} is the number of offers. \code{pay} is \code{"prepaid"} or \code{"promised"}. \code{seed} repeats a world.
}
\usage{
sb_paper_world(arms = 10, pay = "prepaid", seed = NULL)
}
\arguments{
\item{arms}{\code{arms} is the number of offers.}
\item{pay}{\code{pay} is \code{"prepaid"} or \code{"promised"}.}
\item{seed}{\code{seed} repeats a world. By default it is drawn from R's generator, so \code{set.seed()} fixes it.}
}
\value{
A list. Simulated \code{costs} and true response \code{rates}, for \code{\link[=sb_design]{sb_design()}} and \code{\link[=sb_simulate]{sb_simulate()}}.
}
\examples{
world <- sb_paper_world(arms = 4, seed = 1)
world$costs
world$rates
}
