% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_experiment_create}
\alias{sb_experiment_create}
\title{Start an experiment, or open the one that the same arguments started}
\description{
Start an experiment, or open the one that the same arguments started.
}
\usage{
sb_experiment_create(
  path, arms, costs = NULL, budget = NULL, policy = NULL, control = NULL,
  seed = NULL, control_share = NULL, floor = NULL, goal = "best"
)
}
\arguments{
\item{path}{The file to keep it in, or \code{NULL} to keep it in memory.}
\item{arms}{The arms' labels.}
\item{costs}{What one person costs in each arm: one number, one an arm, a named list, or a table with the columns \code{arm} and \code{cost}. It is charged on assignment. Without costs, the budget counts people.}
\item{budget}{The most that may be spent, or \code{NULL} for no limit.}
\item{policy}{\code{\link[=sb_top_two_thompson]{sb_top_two_thompson()}} (the default), \code{\link[=sb_exploration_sampling]{sb_exploration_sampling()}}, \code{\link[=sb_thompson]{sb_thompson()}}, \code{\link[=sb_normal_ucb]{sb_normal_ucb()}} or \code{\link[=sb_random]{sb_random()}}.}
\item{control}{An arm that keeps its share of every batch, and that the others are compared with.}
\item{seed}{Makes the assignments repeatable. By default it is drawn from R's generator, so \code{set.seed()} fixes it.}
\item{control_share}{The control's share. The default is that of an even split.}
\item{floor}{The lowest probability of any other arm. The default is a fifth of an even split. With 0, an arm can lose all chance, and with it its estimate.}
\item{goal}{\code{"best"} seeks the highest mean outcome, and \code{"per_dollar"} the highest mean over cost.}
}
\value{
The experiment. An object of class \code{sb_experiment}.
}
\examples{
file <- tempfile(fileext = ".db")
sb_experiment_create(file, c("A", "B", "C"), costs = c(1, 1, 2), budget = 500, seed = 1)
sb_experiment_open(file)
}
