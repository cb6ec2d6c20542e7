\name{sb_as_svydesign}
\alias{sb_as_svydesign}
\title{Hand a study to the survey package}
\description{
The completes as a calibrated design, for regressions, tests and anything else that the \pkg{survey} package does.
\code{survey::svymean()} then gives the estimates and standard errors of \code{\link[=sb_estimate]{sb_estimate()}}.
Building a design from the final weights alone would lose the calibration, and misstate the standard errors.
}
\usage{
sb_as_svydesign(study, targets = NULL, bounds = NULL, recode = NULL)
}
\arguments{
\item{study}{A study.}
\item{targets, bounds, recode}{As in \code{\link[=sb_weights]{sb_weights()}}.}
}
\value{
A \code{survey.design2}, whose variables are the id, the strata, the answers, the wave, the offer and the frame's
other columns. Text that spells numbers becomes numbers. The weights have mean 1, so totals count completes.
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

if (requireNamespace("survey", quietly = TRUE)) {
  survey::svymean(~approve, sb_as_svydesign(study))
}
}
