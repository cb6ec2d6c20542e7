% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_replay}
\alias{sb_replay}
\title{Find how many hits each policy would have had on past cases, beside random picks and any experts' picks}
\description{
Find how many hits each policy would have had on past cases, beside random picks and any experts' picks.

Every day some cases arrive, each policy picks a few, and it learns the outcomes of its own picks only.
}
\usage{
sb_replay(
  history, policies = NULL, outcome = "outcome", arrive = 1000, check = 20,
  features = NULL, interactions = NULL, categories = NULL, id = NULL,
  expert = NULL, batch = NULL, days = NULL, reps = 1, seed = NULL,
  threads = NULL, executor = NULL
)
}
\arguments{
\item{history}{A table or file of cases, with a known outcome for every one.}
\item{policies}{A policy, a list of them, or a named list from name to policy; \code{\link[=sb_sparse_ucb]{sb_sparse_ucb()}} by default. To vary the variables too, give a named list such as \code{list(policy = sb_lin_ucb(), features = c(...), interactions = TRUE)} in a named policy's place.}
\item{outcome}{The outcome's column: yes or no, or a number of which more is better.}
\item{arrive}{How many cases arrive each day. They come in the order of the rows, once each.}
\item{check}{How many are picked each day.}
\item{features}{The columns that describe a case; by default, all that no other argument names. Leave out any that was filled in after the check.}
\item{interactions}{\code{TRUE} to let every pair of features interact, \code{FALSE} for none, or a list of pairs. By default \code{\link[=sb_sparse_ucb]{sb_sparse_ucb()}} considers all pairs when there are at most 40 features, and the other policies none.}
\item{categories}{Features whose numbers are codes, such as postcodes.}
\item{id}{The column of ids, which is not a feature; by default \code{id}, if there is one.}
\item{expert}{A column that marks the cases that experts picked, with 1 or yes.}
\item{batch}{A column, such as a date, whose values are the days in order of first appearance. Replaces \code{arrive}.}
\item{days}{Run for this many days instead, drawing each day's cases at random from those not yet checked.}
\item{reps}{How many times to run each policy.}
\item{seed}{Fixes the results, on any number of threads or workers. By default it is drawn from R's generator, so \code{set.seed()} fixes it.}
\item{threads}{How many runs to do at once; by default, one a core.}
\item{executor}{Only for Python objects; in R, use \code{threads}.}
}
\value{
The results by day, with \code{\link[=sb_summary]{sb_summary()}} and \code{\link[=sb_plot]{sb_plot()}}. Random picks are given at their expected value. An object of class \code{sb_replay}. A backtest. \code{days} has a row for each \code{policy}, \code{rep} and \code{day}: the cases \code{checked}, and \code{hits}.
}
\examples{
set.seed(1)
claims <- data.frame(id = 1:600, region = c("north", "south", "west"), amount = rlnorm(600))
claims$outcome <- rbinom(600, 1, ifelse(claims$region == "west", 0.4, 0.1))
policies <- list(sb_sparse_ucb(), sb_lin_ucb(alpha = 0.5), sb_select_lin_ucb())
sb_replay(claims, policies, arrive = 100, check = 20, seed = 1)
}
