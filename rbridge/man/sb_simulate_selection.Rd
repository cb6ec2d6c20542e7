% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_simulate_selection}
\alias{sb_simulate_selection}
\title{Compare selection algorithms in simulated worlds whose true model is known}
\description{
Compare selection algorithms in simulated worlds whose true model is known.
}
\usage{
sb_simulate_selection(
  worlds = c("factorial", "covariates"),
  algorithms = c("full", "oracle", "select", "late_oracle", "sparse"),
  alphas = c(0.01, 0.1, 0.5, 1, 2), days = 150, arrive = 1000, check = 20,
  at = 500, reps = 5, seed = NULL, threads = NULL, executor = NULL
)
}
\arguments{
\item{worlds}{Any of \code{"factorial"} (12 factors of 5 levels; 44 of 1,105 coefficients are not zero), \code{"covariates"} (20 of 1,500 yes/no covariates matter), and \code{"dense_factorial"} and \code{"dense_covariates"}, in which everything matters a little.}
\item{algorithms}{Any of \code{"full"} (\code{\link[=sb_lin_ucb]{sb_lin_ucb()}} on all columns), \code{"oracle"} (on the true columns), \code{"select"} (a lasso after \code{at} findings), \code{"late_oracle"} (the true columns after \code{at} findings) and \code{"sparse"} (\code{\link[=sb_sparse_ucb]{sb_sparse_ucb()}}, which has no alpha).}
\item{alphas}{The weights on exploration to try.}
\item{days}{How many batches a run has.}
\item{arrive}{How many cases arrive each day.}
\item{check}{How many are picked each day.}
\item{at}{The number of findings after which variables are selected.}
\item{reps}{How many runs, each with new true coefficients. Within a run every algorithm meets the same cases.}
\item{seed}{Fixes the results, on any number of threads or workers. By default it is drawn from R's generator, so \code{set.seed()} fixes it.}
\item{threads}{How many runs to do at once; by default, one a core.}
\item{executor}{Only for Python objects; in R, use \code{threads}.}
}
\value{
The results by day, with \code{\link[=sb_summary]{sb_summary()}} and \code{\link[=sb_plot]{sb_plot()}}. An object of class \code{sb_selection_simulation}. Runs in simulated worlds.

\code{days} has a row for each \code{world}, \code{policy}, \code{alpha}, \code{rep} and \code{day}: the cases \code{checked}, the expected \code{hits} among them, and the \code{regret}: how many more the true model's picks would expect.
}
\examples{
sb_simulate_selection("factorial", "oracle", alphas = 1, days = 5, arrive = 100, reps = 2, seed = 1)
}
