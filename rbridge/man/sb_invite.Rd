% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_invite}
\alias{sb_invite}
\title{Draw a wave and book its cost}
\description{
Draw a wave and book its cost. The same number again returns the same list, and spends nothing.
}
\usage{
sb_invite(study, wave, date = NULL, n = NULL)
}
\arguments{
\item{study}{A study.}
\item{wave}{The wave's number, from 1.}
\item{date}{When it goes out; by default now.}
\item{n}{The most people to invite.}
}
\value{
A row a person: the frame's columns, \code{wave}, \code{offer}, \code{prepaid}, \code{promised}, \code{p_select} (the chance of being drawn in this wave) and \code{p_offer} (the offer's share in the stratum).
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
