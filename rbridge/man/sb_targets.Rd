% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_targets}
\alias{sb_targets}
\title{The shares of the population that a sample should match}
\description{
The shares of the population that a sample should match.
}
\usage{
sb_targets(spec, population = NULL)
}
\arguments{
\item{spec}{Margins, as in \code{list(sex = list(female = 0.51, male = 0.49), age = list(...))}; or a table (or file) of joint cells, with a column for each variable and one named \code{share} or \code{count}; or a long table of margins, with the columns \code{variable}, \code{level} and \code{share}; or a list of tables, as R's \code{survey::rake} takes. Amounts can be shares, percentages or counts.}
\item{population}{Whom the figures describe, in words, for reports.}
}
\value{
An object of class \code{sb_targets}. It is a list of:
\describe{
\item{\code{variables}}{The names of the variables.}
\item{\code{levels}}{The labels of each variable's levels.}
\item{\code{margins}}{A table for each margin: its variables, and \code{share}. Joint cells are one margin.}
\item{\code{cells}}{A row for each combination of levels: the variables, and \code{share}. Where only margins were given, the shares are those of independent variables.}
\item{\code{population}}{Whom the figures describe, if known.}
}
}
\examples{
sb_targets(list(age = c("18-39" = 0.37, "40+" = 0.63), sex = c(female = 0.51, male = 0.49)))
sb_targets(data.frame(region = c("north", "south"), count = c(1200, 3400)))$cells
}
