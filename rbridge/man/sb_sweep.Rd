% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_sweep}
\alias{sb_sweep}
\title{Run simulate over several budgets, several designs, or both}
\description{
Run \code{\link[=sb_simulate]{sb_simulate()}} over several budgets, several designs, or both.
}
\usage{
sb_sweep(
  designs, policies, rates, budgets = NULL, reps = 200, seed = NULL,
  frame = NULL, threads = NULL, executor = NULL, delay = NULL, wave_days = 7,
  recode = NULL
)
}
\arguments{
\item{designs}{A design, a list of them, or a named list from name to design.}
\item{policies}{As in \code{\link[=sb_simulate]{sb_simulate()}}.}
\item{rates}{As in \code{\link[=sb_simulate]{sb_simulate()}}.}
\item{budgets}{The budgets to try in each design; by default its own.}
\item{reps}{As in \code{\link[=sb_simulate]{sb_simulate()}}.}
\item{seed}{As in \code{\link[=sb_simulate]{sb_simulate()}}. Every design and budget meets the same worlds. By default it is drawn from R's generator, so \code{set.seed()} fixes it.}
\item{frame}{As in \code{\link[=sb_simulate]{sb_simulate()}}.}
\item{threads}{As in \code{\link[=sb_simulate]{sb_simulate()}}.}
\item{executor}{As in \code{\link[=sb_simulate]{sb_simulate()}}.}
\item{delay}{As in \code{\link[=sb_simulate]{sb_simulate()}}.}
\item{wave_days}{As in \code{\link[=sb_simulate]{sb_simulate()}}.}
\item{recode}{As in \code{\link[=sb_simulate]{sb_simulate()}}.}
}
\value{
A \code{\link[=sb_sweep]{sb_sweep()}}, with \code{runs}, \code{\link[=sb_summary]{sb_summary()}}, \code{\link[=sb_budget_for]{sb_budget_for()}} and \code{\link[=sb_plot]{sb_plot()}}. An object of class \code{sb_sweep}. It is a list of:
\describe{
\item{\code{runs}}{As in a simulation, with the columns \code{design} and \code{budget} in front.}
\item{\code{seed}}{The seed that repeats these results.}
}
}
\examples{
design <- sb_design(sb_costs(promised = c(0, 2, 5), contact = 1), budget = 2000, waves = 5)
rates <- c(0.03, 0.08, 0.10)
sweep <- sb_sweep(design, sb_thompson(), rates, budgets = c(1000, 2000, 4000), reps = 20, seed = 1)
sb_budget_for(sweep, effective_n = 100)
}
