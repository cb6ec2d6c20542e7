% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_two_group_world}
\alias{sb_two_group_world}
\title{A simulated world of two groups, as in Lal (2022)}
\description{
Five offers to groups E and F, where F responds less, above all to small amounts. The paper targets half of each.

\code{pay} is \code{"prepaid"} or \code{"promised"}. \code{seed} repeats a world. The stratum variable is \code{group}.
}
\usage{
sb_two_group_world(pay = "prepaid", seed = NULL)
}
\arguments{
\item{pay}{\code{pay} is \code{"prepaid"} or \code{"promised"}.}
\item{seed}{\code{seed} repeats a world. By default it is drawn from R's generator, so \code{set.seed()} fixes it.}
}
\value{
A list. Simulated \code{costs} and true response \code{rates}, for \code{\link[=sb_design]{sb_design()}} and \code{\link[=sb_simulate]{sb_simulate()}}.
}
\examples{
sb_two_group_world(seed = 1)$rates
}
