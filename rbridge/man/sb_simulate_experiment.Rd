% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_simulate_experiment}
\alias{sb_simulate_experiment}
\title{Simulate an Experiment many times, for each policy and budget}
\description{
Simulate an experiment many times, for each policy and budget.
}
\usage{
sb_simulate_experiment(
  rates, budgets, policies = NULL, costs = NULL, batches = 10, delay = 0,
  sd = NULL, skewed = FALSE, control = NULL, control_share = NULL,
  floor = NULL, goal = "best", level = 0.95, reps = 1000, seed = NULL,
  threads = NULL, executor = NULL
)
}
\arguments{
\item{rates}{Each arm's true success rate, or its mean if \code{sd} is given: a named list, a table with the columns \code{arm} and \code{rate}, or a list, whose arms are labelled 1, 2 and so on.}
\item{budgets}{One budget or several. Without \code{costs} they count people.}
\item{policies}{A policy, a list, or a named list. The default compares \code{\link[=sb_top_two_thompson]{sb_top_two_thompson()}} with \code{\link[=sb_random]{sb_random()}}.}
\item{costs}{What one person costs in each arm, as in \code{\link[=sb_experiment_create]{sb_experiment_create()}}.}
\item{batches}{The number of batches, among which the budget is divided evenly.}
\item{delay}{How many more batches are assigned before a batch's outcomes arrive.}
\item{sd}{The standard deviation of a numeric outcome: one number, or one an arm. Without it, outcomes are yes/no.}
\item{skewed}{Whether a numeric outcome has a long right tail (lognormal, with skewness 6) rather than being normal.}
\item{control}{The control arm's label.}
\item{control_share}{Its share, as in \code{\link[=sb_experiment_create]{sb_experiment_create()}}.}
\item{floor}{The probability floor, as in \code{\link[=sb_experiment_create]{sb_experiment_create()}}.}
\item{goal}{\code{"best"} or \code{"per_dollar"}.}
\item{level}{The confidence level.}
\item{reps}{The number of experiments for each policy and budget.}
\item{seed}{Gives the same results on any number of threads or workers. By default it is drawn from R's generator, so \code{set.seed()} fixes it.}
\item{threads}{The number of threads. The default is one a core.}
\item{executor}{Only for Python objects; in R, use \code{threads}.}
}
\value{
The tables \code{runs} and \code{arms}, for the functions \code{\link[=sb_summary]{sb_summary()}}, \code{\link[=sb_budget_for]{sb_budget_for()}} and \code{\link[=sb_plot]{sb_plot()}}. An object of class \code{sb_experiment_simulation}. It is a list of:
\describe{
\item{\code{runs}}{A row a policy, \code{budget} and \code{rep}: the \code{people} and money \code{spent}; the arm \code{picked}; whether it \code{picked_best}; its \code{regret} (the best arm's true value less its own); the \code{cumulative_regret} over everyone assigned; and, averaged over the arms with an estimate, the absolute \code{error}, the intervals' \code{coverage} and their \code{width}.}
\item{\code{arms}}{A row a run and arm or contrast: its \code{truth}, \code{n}, \code{estimate}, \code{conf_low} and \code{conf_high}.}
\item{\code{level}}{The confidence level.}
\item{\code{seed}}{The seed that repeats it.}
}
}
\examples{
policies <- list(sb_top_two_thompson(), sb_exploration_sampling(), sb_normal_ucb())
sb_simulate_experiment(c(A = 0.2, B = 0.25, C = 0.3), 600, policies, reps = 20, seed = 1)
}
