% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_simulate}
\alias{sb_simulate}
\title{Simulate a survey many times under each policy}
\description{
Simulate a survey many times under each policy.
}
\usage{
sb_simulate(
  design, policies, rates, reps = 1000, seed = NULL, frame = NULL,
  threads = NULL, executor = NULL, delay = NULL, wave_days = 7, recode = NULL
)
}
\arguments{
\item{design}{The design. Without \code{waves}, policies learn after every invitation; the planner uses 30 waves.}
\item{policies}{A policy, a list of them, or a named list from name to policy.}
\item{rates}{The true response rates: one an offer; or a table of the stratum variables, \code{offer} and \code{rate}; or a function of no arguments (or of a seed) that returns either, for a new world in each replicate.}
\item{reps}{How many times to run each policy.}
\item{seed}{Gives the same result on any number of threads or workers. By default it is drawn from R's generator, so \code{set.seed()} fixes it.}
\item{frame}{The people who can be invited: a table with the stratum variables, or just their number. By default they never run out.}
\item{threads}{How many cores to use; by default all.}
\item{executor}{Only for Python objects; in R, use \code{threads}.}
\item{delay}{The median number of days that a response takes. By default all arrive before the next wave.}
\item{wave_days}{The days between waves, where there is a delay.}
\item{recode}{Maps the frame's codes to the targets' levels, as in \code{list(sex = list(M = "male"))}.}
}
\value{
A simulation, with the tables \code{runs}, \code{strata} and \code{arms}, \code{\link[=sb_summary]{sb_summary()}} and \code{\link[=sb_plot]{sb_plot()}}. An object of class \code{sb_simulation}. It is a list of:
\describe{
\item{\code{runs}}{A row a policy and replicate: \code{invited}, \code{completes}, \code{spent}, \code{effective_n}, \code{regret} (expected completes forgone, against sending only the best arm) and \code{largest_gap} (between a level's share of the completes and its target).}
\item{\code{strata}}{\code{invited} and \code{completes} in each stratum of each run.}
\item{\code{arms}}{Mean \code{invited} and \code{completes} for each policy, stratum and offer.}
\item{\code{paths}}{The curves that \code{\link[=sb_plot]{sb_plot()}} draws: means over the runs, in which one that has ended stays as it was.}
\item{\code{budget}}{The design's budget.}
\item{\code{seed}}{The seed that repeats these results.}
}
}
\examples{
design <- sb_design(sb_costs(promised = c(0, 2, 5), contact = 1), budget = 2000, waves = 5)
rates <- c(0.03, 0.08, 0.10)
sim <- sb_simulate(design, list(sb_thompson(), sb_random()), rates, reps = 50, seed = 1)
sb_summary(sim)
sb_plot(sim, "pulls")
}
