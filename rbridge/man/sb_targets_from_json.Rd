% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_targets_from_json}
\alias{sb_targets_from_json}
\title{The targets that to_json wrote}
\description{
The targets that \code{\link[=sb_to_json]{sb_to_json()}} wrote.
}
\usage{
sb_targets_from_json(text)
}
\arguments{
\item{text}{What \code{\link[=sb_to_json]{sb_to_json()}} returned.}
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
costs <- sb_costs(promised = c(0, 5))
targets <- sb_census_targets("sex")
sb_costs_from_json(sb_to_json(costs))
sb_targets_from_json(sb_to_json(targets))
sb_design_from_json(sb_to_json(sb_design(costs, budget = 1000, targets = targets)))
}
