% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_weights}
\alias{sb_weights}
\title{Weight the completes}
\description{
Weight the completes: by their chance of being invited, and then to the targets.
}
\usage{
sb_weights(study, targets = NULL, bounds = NULL, recode = NULL)
}
\arguments{
\item{study}{A study.}
\item{targets}{Other targets than the design's. They may use any column of the frame, or an answer.}
\item{bounds}{The lowest and highest weight, as in \code{c(0.3, 5)}.}
\item{recode}{Maps codes to the levels of those other targets.}
}
\value{
A row a complete: \code{id}, \code{weight} (with mean 1), the strata and the answers.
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
head(sb_weights(study))
sb_estimate(study, "approve", by = "sex")
}
