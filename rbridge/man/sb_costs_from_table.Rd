% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_costs_from_table}
\alias{sb_costs_from_table}
\title{Costs from a schedule, where they differ by stratum or wave}
\description{
Costs from a schedule, where they differ by stratum or wave.

\code{table} has the column \code{offer}, any of \code{promised}, \code{prepaid}, \code{contact} and \code{fee}, and optionally stratum variables and \code{wave}. A blank stratum or wave means any, and the most specific row applies.
}
\usage{
sb_costs_from_table(table)
}
\arguments{
\item{table}{\code{table} has the column \code{offer}, any of \code{promised}, \code{prepaid}, \code{contact} and \code{fee}, and optionally stratum variables and \code{wave}.}
}
\value{
An object of class \code{sb_costs}.
}
\examples{
sb_costs_from_table(data.frame(
  offer = c("low", "high", "high"), wave = c(NA, NA, 2), promised = c(2, 5, 8), contact = 0.85
))
}
