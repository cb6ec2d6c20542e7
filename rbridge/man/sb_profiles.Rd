% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_profiles}
\alias{sb_profiles}
\title{Draw profiles of a factorial or conjoint design}
\description{
Draw distinct profiles of a factorial or conjoint design at random, as candidates for \code{\link[=sb_select]{sb_select()}}.
}
\usage{
sb_profiles(factors, n = 1000, forbidden = NULL, seed = NULL)
}
\arguments{
\item{factors}{A named list from each factor to its levels, or a table with the columns \code{factor} and \code{level}.}
\item{n}{How many profiles to draw. If the design has fewer, all are returned.}
\item{forbidden}{Combinations never to offer. Each is a named list such as \code{list(job = "doctor", education = c("none", "primary"))}, or a row of a table in which an empty cell means any level.}
\item{seed}{Fixes the draw. Use a different one for each batch, such as its number, since it is part of the ids: a profile can then be shown again in a later batch. By default it is drawn from R's generator, so \code{set.seed()} fixes it.}
}
\value{
A data frame with \code{id} and a column a factor.
}
\examples{
factors <- list(job = c("nurse", "doctor"), education = c("primary", "college"), age = c(30, 60))
forbidden <- list(list(job = "doctor", education = "primary"))
shown <- sb_profiles(factors, n = 6, forbidden = forbidden, seed = 1)
shown$outcome <- shown$education == "college"
selector <- sb_selector_create(NULL, names(factors), seed = 1)
sb_learn(selector, shown)
sb_best_profile(selector, factors, forbidden)
}
