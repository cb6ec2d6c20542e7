% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_best_profile}
\alias{sb_best_profile}
\title{The profile of a factorial design with the highest prediction so far, found without listing them all}
\description{
The profile of a factorial design with the highest prediction so far, found without listing them all.
}
\usage{
sb_best_profile(selector, factors, forbidden = NULL)
}
\arguments{
\item{selector}{A selector.}
\item{factors}{Every feature and its levels, as in \code{\link[=sb_profiles]{sb_profiles()}}.}
\item{forbidden}{Combinations to leave out, as in \code{\link[=sb_profiles]{sb_profiles()}}.}
}
\value{
One row: the level of each factor, and \code{predicted}.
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
