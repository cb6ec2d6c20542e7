% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_census_targets}
\alias{sb_census_targets}
\title{Targets for adult citizens of the United States}
\description{
Targets for adult citizens of the United States.

The figures are from the American Community Survey of 2014-2018, as tabulated for the MRP case studies of Lopez-Martin, Phillips and Gelman. For another place or year, use \code{\link[=sb_read_targets]{sb_read_targets()}}.
}
\usage{
sb_census_targets(..., age = NULL, recode = NULL, margins = FALSE)
}
\arguments{
\item{...}{Any of \code{"age"}, \code{"sex"} (female, male), \code{"educ"} (No HS, HS, Some college, 4-Year College, Post-grad) and \code{"eth"} (Black, Hispanic, Other, White). All four if none is named.}
\item{age}{The youngest age in each band, chosen from 18, 30, 40, 50, 60 and 70. \code{c(18, 40, 60)} gives 18-39, 40-59 and 60+.}
\item{recode}{New names for levels, by variable. Levels given the same name are merged, as in \code{list(educ = list("4-Year College" = "degree", "Post-grad" = "degree"))}.}
\item{margins}{Whether to keep only each variable's own shares, in place of the joint cells.}
}
\value{
The targets. An object of class \code{sb_targets}. It is a list of:
\describe{
\item{\code{variables}}{The names of the variables.}
\item{\code{levels}}{The labels of each variable's levels.}
\item{\code{margins}}{A table for each margin: its variables, and \code{share}. Joint cells are one margin.}
\item{\code{cells}}{A row for each combination of levels: the variables, and \code{share}. Where only margins were given, the shares are those of independent variables.}
\item{\code{population}}{Whom the figures describe, if known.}
}
}
\examples{
sb_census_targets("age", "educ", age = c(18, 40, 60))
}
