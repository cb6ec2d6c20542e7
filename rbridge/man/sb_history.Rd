% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_history}
\alias{sb_history}
\alias{sb_history.sb_experiment}
\alias{sb_history.sb_selector}
\alias{sb_history.sb_study}
\title{The ledger, a row an entry}
\description{
The ledger, a row an entry: when it was written, the action, its details and its checksum.
}
\usage{
sb_history(x, ...)

\method{sb_history}{sb_experiment}(x, entry = NULL, ...)

\method{sb_history}{sb_selector}(x, entry = NULL, ...)

\method{sb_history}{sb_study}(x, entry = NULL, ...)
}
\arguments{
\item{x}{An experiment, a selector or a study.}
\item{entry}{An entry's number, to see instead the table that it holds.}
\item{...}{The arguments shown for each class. Any other is an error.}
}
\value{
A data frame.
}
\examples{
design <- sb_design(
  sb_costs(promised = c(2, 5), contact = 1),
  budget = 1500, targets = list(sex = c(female = 0.5, male = 0.5)), waves = 3
)
frame <- data.frame(id = 1:3000, sex = c("female", "female", "male"))
study <- sb_study_create(NULL, design, frame, seed = 1)
wave <- sb_invite(study, 1, date = "2027-03-01")
head(wave)
head(sb_invitations(study))
sb_history(study)$action
}
