\name{print.sb_object}
\alias{print.sb_object}
\alias{format.sb_object}
\alias{summary.sb_object}
\alias{plot.sb_object}
\title{Print, summarise and plot the package's objects}
\description{
\code{summary()} is \code{\link[=sb_summary]{sb_summary()}} for a simulation or backtest,
\code{\link[=sb_status]{sb_status()}} for a study or experiment, and
\code{\link[=sb_coefficients]{sb_coefficients()}} for a selector. \code{plot()} is \code{\link[=sb_plot]{sb_plot()}}.
}
\usage{
\method{print}{sb_object}(x, ...)

\method{format}{sb_object}(x, ...)

\method{summary}{sb_object}(object, ...)

\method{plot}{sb_object}(x, ...)
}
\arguments{
\item{x, object}{Any of the package's objects.}
\item{...}{For \code{summary()} and \code{plot()}, the arguments of the functions named above.}
}
\value{
\code{format()} gives lines of text, and \code{summary()} a table or a status. The others return \code{x} invisibly.
}
\examples{
design <- sb_design(sb_costs(promised = c(0, 2, 5), contact = 1), budget = 2000)
sim <- sb_simulate(design, sb_thompson(), rates = c(0.03, 0.08, 0.10), reps = 50, seed = 1)
sim
summary(sim)
plot(sim, "pulls")
}
