% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_selector_create}
\alias{sb_selector_create}
\title{Start a selector}
\description{
Start a selector. If the file already holds one made with the same arguments, open it.
}
\usage{
sb_selector_create(
  path, features, id = "id", interactions = NULL, policy = NULL, seed = NULL,
  outcome_type = "yes_no", categories = NULL, random_share = 0
)
}
\arguments{
\item{path}{The file to keep it in, or \code{NULL} to keep it in memory.}
\item{features}{The columns that describe a case: categories, or numbers on any scale. Values may be missing.}
\item{id}{The column that identifies a case.}
\item{interactions}{\code{TRUE} to let every pair of features interact, \code{FALSE} for none, or a list of pairs. By default \code{\link[=sb_sparse_ucb]{sb_sparse_ucb()}} considers all pairs when there are at most 40 features, and the other policies none.}
\item{policy}{\code{\link[=sb_sparse_ucb]{sb_sparse_ucb()}}, the default, \code{\link[=sb_lin_ucb]{sb_lin_ucb()}} or \code{\link[=sb_select_lin_ucb]{sb_select_lin_ucb()}}.}
\item{seed}{Fixes the picks. By default it is drawn from R's generator, so \code{set.seed()} fixes it.}
\item{outcome_type}{\code{"yes_no"}, or \code{"number"} for an amount or a rating of which more is better.}
\item{categories}{Features whose numbers are codes, such as postcodes. Factors need not be listed.}
\item{random_share}{The share of each batch, rounded up, to pick at random. \code{rate} needs some.}
}
\value{
The selector. An object of class \code{sb_selector}.
}
\examples{
file <- tempfile(fileext = ".db")
sb_selector_create(file, features = c("region", "amount"), seed = 1)
sb_selector_open(file)
}
