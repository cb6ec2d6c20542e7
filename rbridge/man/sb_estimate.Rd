% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_estimate}
\alias{sb_estimate}
\alias{sb_estimate.sb_experiment}
\alias{sb_estimate.sb_study}
\title{Estimate from a study or an experiment}
\description{
\strong{For an experiment.} Estimate each arm's mean, allowing for the adaptive assignment. People with no outcome yet are left out.

\strong{For a study.} A weighted mean, or the proportion in each category, with a design-based interval.
}
\usage{
sb_estimate(x, ...)

\method{sb_estimate}{sb_experiment}(
  x, level = 0.95, method = "stabilised", sequential = FALSE, ...
)

\method{sb_estimate}{sb_study}(
  x, variable, by = NULL, level = 0.95, targets = NULL, bounds = NULL,
  recode = NULL, categories = FALSE, ...
)
}
\arguments{
\item{x}{An experiment or a study.}
\item{level}{\strong{For an experiment.} The confidence level.

\strong{For a study.} The intervals' confidence level.}
\item{method}{The weighting, as in \code{\link[=sb_estimate_arms]{sb_estimate_arms()}}. Those of Hadad et al. use, for each person, only the outcomes known when that batch was assigned.}
\item{sequential}{Whether the intervals should hold at every look at once, which makes them wider. Use it if the results decided when you stopped.}
\item{variable}{The answer to estimate.}
\item{by}{A column, or columns, to estimate within.}
\item{targets}{As in \code{\link[=sb_weights]{sb_weights()}}.}
\item{bounds}{As in \code{\link[=sb_weights]{sb_weights()}}.}
\item{recode}{As in \code{\link[=sb_weights]{sb_weights()}}.}
\item{categories}{Treat numbers as codes, and give the proportion with each.}
\item{...}{The arguments shown for each class. Any other is an error.}
}
\value{
\strong{For an experiment.} A row an arm: \code{arm}, \code{n}, \code{estimate}, \code{std_error}, \code{conf_low}, \code{conf_high} and \code{\link[=sb_prob_best]{sb_prob_best()}} (for the experiment's goal). A control adds rows such as \code{B - A}. The estimate is missing for an arm that someone had no chance of getting, or that has no outcome (fewer than two, if numeric).

\strong{For a study.} \code{estimate}, \code{std_error}, \code{conf_low}, \code{conf_high} and \code{n}, for each group and category.
}
\examples{
design <- sb_design(
  sb_costs(promised = c(2, 5), contact = 1),
  budget = 1500, targets = list(sex = c(female = 0.5, male = 0.5)), waves = 3
)
frame <- data.frame(id = 1:3000, sex = c("female", "female", "male"))
study <- sb_study_create(NULL, design, frame, seed = 1)
wave <- sb_invite(study, 1, date = "2027-03-01")
outcomes <- data.frame(id = wave$id[1:30], status = "complete", approve = c(1, 0, 1))
sb_record(study, outcomes, as_of = "2027-03-08")
head(sb_weights(study))
sb_estimate(study, "approve", by = "sex")
}
