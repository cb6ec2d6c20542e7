% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_raked}
\alias{sb_raked}
\title{Shares for cells that keep the pattern of counts and come as near the margins as it allows}
\description{
Shares for \code{cells} that keep the pattern of \code{counts} and come as near the margins as it allows.
}
\usage{
sb_raked(targets, cells, counts)
}
\arguments{
\item{targets}{Targets.}
\item{cells}{Shares for \code{cells} that keep the pattern of \code{counts} and come as near the margins as it allows.}
\item{counts}{Shares for \code{cells} that keep the pattern of \code{counts} and come as near the margins as it allows.}
}
\value{
A list or vector, as described above.
}
\examples{
targets <- sb_targets(list(age = c(young = 0.4, old = 0.6), sex = c(female = 0.5, male = 0.5)))
sb_raked(targets, targets$cells, counts = c(10, 20, 40, 30))
}
