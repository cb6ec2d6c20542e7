% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_cancel}
\alias{sb_cancel}
\title{Withdraw a wave that was not sent, freeing its money and its people}
\description{
Withdraw a wave that was not sent, freeing its money and its people. Its replacement takes the next number.
}
\usage{
sb_cancel(study, wave)
}
\arguments{
\item{study}{A study.}
\item{wave}{The wave's number.}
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
study |> sb_cancel(1) |> sb_invite(2, date = "2027-03-02") |> head()
}
