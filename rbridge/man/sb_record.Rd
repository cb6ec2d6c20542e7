% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_record}
\alias{sb_record}
\alias{sb_record.sb_experiment}
\alias{sb_record.sb_selector}
\alias{sb_record.sb_study}
\title{Record outcomes}
\description{
\strong{For an experiment.} Record outcomes, whenever they arrive. What is already recorded changes nothing, so exports may overlap.

\strong{For a selector.} Record what checks found, at any time and in any order. The same findings again change nothing.

\strong{For a study.} Record who has responded. Exports may be cumulative, repeated or out of order.

An older export never overrides a newer one, and none overrides \code{rejected} or a correction.
}
\usage{
sb_record(x, ...)

\method{sb_record}{sb_experiment}(
  x, outcomes, outcome = "outcome", id = NULL, batch = NULL, correct = FALSE,
  ...
)

\method{sb_record}{sb_selector}(
  x, findings, outcome = "outcome", correct = FALSE, ...
)

\method{sb_record}{sb_study}(
  x, outcomes, as_of = NULL, id = NULL, complete = NULL, zone = NULL,
  day_first = NULL, ...
)
}
\arguments{
\item{x}{An experiment, a selector or a study.}
\item{outcomes}{\strong{For an experiment.} A table or a survey export, with each person's id and outcome: yes/no or a number, where more is better. An empty outcome is one that has not arrived. People assigned by \code{\link[=sb_cut_points]{sb_cut_points()}} also need the columns \code{arm} and \code{batch}; a column \code{draw} is checked against the cut-points.

\strong{For a study.} An export's file, or a table of \code{id} and \code{status}, optionally with \code{date}, \code{paid} (an amount, or true for the amount promised) and any answers.}
\item{outcome}{\strong{For an experiment.} The column that holds the outcome. In an export, \code{"Finished"} is whether the person completed.

\strong{For a selector.} The outcome's column: 1 or 0, yes or no, or any number if the outcome type is \code{"number"}.}
\item{id}{\strong{For an experiment.} The column that holds the id, if it is not \code{id} or the export's usual one.

\strong{For a study.} The column of ids, if it is neither the platform's own, nor \code{id}, nor named as on the frame.}
\item{batch}{The cut-point batch of the new people, if the table does not say.}
\item{correct}{\strong{For an experiment.} Whether to replace outcomes that differ from those recorded. Otherwise they are refused.

\strong{For a selector.} \code{TRUE} to replace findings that were recorded wrongly. Otherwise a contradiction is refused.}
\item{findings}{A table or file with the id and the outcome. An empty outcome means that it is not known yet.}
\item{as_of}{When the export was taken; silence counts only up to then. By default its latest date, or now.}
\item{complete}{What counts as a complete, as in \code{\link[=sb_read_outcomes]{sb_read_outcomes()}}.}
\item{zone}{The time zone of dates, if the file does not say. By default UTC.}
\item{day_first}{Whether 01/02/2027 is in February, if the file's other dates do not show it.}
\item{...}{The arguments shown for each class. Any other is an error.}
}
\value{
\strong{For an experiment.} The first argument, invisibly, so that a pipe can go on.

\strong{For a selector.} The number of findings that were new.

\strong{For a study.} A receipt, which lists any ids that were never invited. An object of class \code{sb_receipt}. It is a list of:
\describe{
\item{\code{rows}}{The people in the export.}
\item{\code{changed}}{How many of their statuses changed.}
\item{\code{new_completes}}{How many of those became complete.}
\item{\code{kept}}{The ids whose new status was passed over for a correction, a newer export or an earlier complete.}
\item{\code{unmatched}}{The ids that were never invited. They are kept in the ledger, and neither counted nor paid.}
\item{\code{as_of}}{When the export was taken.}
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
