% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_design_from_json}
\alias{sb_design_from_json}
\title{The design that to_json described}
\description{
The design that \code{\link[=sb_to_json]{sb_to_json()}} described.
}
\usage{
sb_design_from_json(stored)
}
\arguments{
\item{stored}{What \code{\link[=sb_to_json]{sb_to_json()}} returned.}
}
\value{
An object of class \code{sb_design}.
}
\examples{
costs <- sb_costs(promised = c(0, 5))
targets <- sb_census_targets("sex")
sb_costs_from_json(sb_to_json(costs))
sb_targets_from_json(sb_to_json(targets))
sb_design_from_json(sb_to_json(sb_design(costs, budget = 1000, targets = targets)))
}
