% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_invitations}
\alias{sb_invitations}
\title{The invitations of a study}
\description{
A row an invitation, as from \code{\link[=sb_invite]{sb_invite()}}, with \code{sent}, \code{status}, \code{date} and \code{paid}.
}
\usage{
sb_invitations(study)
}
\arguments{
\item{study}{A study.}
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
