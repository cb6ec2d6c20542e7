% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_mark_paid}
\alias{sb_mark_paid}
\title{Note that people have been paid, once the money has gone, so that payments stops listing them}
\description{
Note that people have been paid, once the money has gone, so that \code{\link[=sb_payments]{sb_payments()}} stops listing them.
}
\usage{
sb_mark_paid(study, ids, amount = NULL)
}
\arguments{
\item{study}{A study.}
\item{ids}{The people's ids, or a table or file with a column of them.}
\item{amount}{What each has now had in all; by default what they earned. Anything more counts as spent.}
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
owed <- sb_payments(study)
head(owed)
study |> sb_mark_paid(owed) |> sb_payments()
}
