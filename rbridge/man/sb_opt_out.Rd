% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_opt_out}
\alias{sb_opt_out}
\title{Never invite these people, even if they are added to the frame later}
\description{
Never invite these people, even if they are added to the frame later. What they have earned is still owed.
}
\usage{
sb_opt_out(study, ids)
}
\arguments{
\item{study}{A study.}
\item{ids}{The people's ids, or a table or file with a column of them.}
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
sb_add_people(study, data.frame(id = 3001:3100, sex = "male"))
sb_opt_out(study, c(7, 3001))
}
