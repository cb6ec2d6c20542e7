% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_extend}
\alias{sb_extend}
\title{Raise the budget, or add waves}
\description{
Raise the budget, or add waves. Each is the new total, so repeating the call changes nothing.
}
\usage{
sb_extend(study, budget = NULL, waves = NULL, pulls = NULL)
}
\arguments{
\item{study}{A study.}
\item{budget}{The new total budget.}
\item{waves}{The new total number of waves.}
\item{pulls}{The new cap on invitations.}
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
sb_extend(study, budget = 2000, waves = 4)
study$design
}
