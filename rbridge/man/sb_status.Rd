% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_status}
\alias{sb_status}
\alias{sb_status.sb_experiment}
\alias{sb_status.sb_study}
\title{Where a study or an experiment stands}
\description{
\strong{For an experiment.} The money spent, held back and available, and the people assigned, recorded and pending, by arm too.

\strong{For a study.} Where the study stands: money, completes against targets, rates, a forecast, and what is out of reach.
}
\usage{
sb_status(x, ...)

\method{sb_status}{sb_experiment}(x, ...)

\method{sb_status}{sb_study}(x, ...)
}
\arguments{
\item{x}{An experiment or a study.}
\item{...}{The arguments shown for each class. Any other is an error.}
}
\value{
\strong{For an experiment.} An object of class \code{sb_experiment_status}. It is a list of:
\describe{
\item{\code{budget}}{The limit, or \code{NULL}.}
\item{\code{spent}}{The cost of everyone assigned.}
\item{\code{reserved}}{What is held back for the unfilled places of cut-point batches.}
\item{\code{available}}{What is left for new batches, or \code{NULL} without a budget.}
\item{\code{batches}}{The number of batches so far.}
\item{\code{assigned}}{The people assigned.}
\item{\code{recorded}}{Those with an outcome.}
\item{\code{pending}}{Those without one, whom the estimates leave out.}
\item{\code{arms}}{A row an arm: \code{arm}, \code{cost}, \code{assigned}, \code{recorded}, \code{pending} and \code{spent}.}
\item{\code{summary}}{The same in words.}
}

\strong{For a study.} An object of class \code{sb_status}. It is a list of:
\describe{
\item{\code{budget}}{The budget, if there is one.}
\item{\code{spent}}{Contact costs, prepaid incentives and promises earned, with fees, whether or not paid out yet.}
\item{\code{reserved}}{Set aside for promises that are still open, at the design's risk of overspending.}
\item{\code{available}}{What later waves can spend.}
\item{\code{worst_case}}{What will have been spent if every open promise is claimed.}
\item{\code{owed}}{Promises earned and not yet marked as paid, without fees.}
\item{\code{waves_sent}}{The waves sent, not counting cancelled ones.}
\item{\code{waves_left}}{The waves still to send.}
\item{\code{invited}}{The people invited.}
\item{\code{completes}}{The completes.}
\item{\code{pending}}{Those who may still respond inside their window.}
\item{\code{effective_n}}{Kish's effective sample size, after weighting the strata.}
\item{\code{strata}}{For each stratum: its target \code{share}, people \code{listed} and \code{remaining}, \code{invited}, \code{pending}, \code{completes}, its \code{sample_share}, its \code{target} number of completes, and the \code{forecast} number.}
\item{\code{margins}}{Each level's \code{target} share, beside its share of the completes now and in the forecast.}
\item{\code{rates}}{The estimated response rate to each offer in the target population, with a 95\% interval.}
\item{\code{forecast}}{The final \code{completes} and \code{effective_n}, with 95\% intervals.}
\item{\code{unreachable}}{The targets that cannot be met, with the reason and the remedy.}
\item{\code{unmatched}}{Ids that exports held but that were never invited.}
}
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
sb_status(study)
}
