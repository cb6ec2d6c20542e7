% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_costs_from_json}
\alias{sb_costs_from_json}
\title{The costs that to_json described}
\description{
The costs that \code{\link[=sb_to_json]{sb_to_json()}} described.
}
\usage{
sb_costs_from_json(columns)
}
\arguments{
\item{columns}{What \code{\link[=sb_to_json]{sb_to_json()}} returned.}
}
\value{
An object of class \code{sb_costs}.
}
\examples{
costs <- sb_costs(promised = c(0, 5))
targets <- sb_census_targets("sex")
sb_costs_from_json(sb_to_json(costs))
sb_targets_from_json(sb_to_json(targets))
sb_design_from_json(sb_to_json(sb_design(costs, budget = 1000, targets = targets)))
}
