% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_correct}
\alias{sb_correct}
\title{Set people's status by hand}
\description{
Set people's status by hand. No export overrides it, until it is corrected to \code{"pending"}.
}
\usage{
sb_correct(study, ids, status)
}
\arguments{
\item{study}{A study.}
\item{ids}{The people's ids.}
\item{status}{Their status, such as \code{"rejected"} for fraud or \code{"complete"} for an answer by phone.}
}
\value{
The first argument, invisibly, so that a pipe can go on.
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
sb_correct(study, wave$id[1], "rejected")
sb_status(study)$completes
}
