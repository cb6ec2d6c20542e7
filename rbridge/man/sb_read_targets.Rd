% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_read_targets}
\alias{sb_read_targets}
\title{Read targets from an American Community Survey download, or from a plain table of cells or margins}
\description{
Read targets from an American Community Survey download, or from a plain table of cells or margins.

Table B01001 gives \code{age} and \code{sex} for all residents, citizens or not; B15001 adds \code{educ}. They can come from data.census.gov, in either layout, from the Census API or from tidycensus.
}
\usage{
sb_read_targets(
  path, age = NULL, variables = NULL, geography = NULL, recode = NULL,
  margins = FALSE
)
}
\arguments{
\item{path}{The file, or a data frame. A plain table is anything that \code{\link[=sb_targets]{sb_targets()}} takes.}
\item{age}{The youngest age in each band: \code{c(18, 30, 45, 65)} gives 18-29, 30-44, 45-64 and 65+. Younger people are left out. By default, the census table's own categories from 18 up.}
\item{variables}{The variables to keep. By default, all.}
\item{geography}{The name or GEOID of the place, if the census table has several. A list of places is summed.}
\item{recode}{New names for a census table's levels, by variable. Levels given the same name are merged.}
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
file <- tempfile(fileext = ".csv")
write.csv(data.frame(region = c("north", "south"), count = c(1200, 3400)), file, row.names = FALSE)
sb_read_targets(file)
}
