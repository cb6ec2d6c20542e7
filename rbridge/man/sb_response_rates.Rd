% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_response_rates}
\alias{sb_response_rates}
\alias{sb_response_rates.default}
\alias{sb_response_rates.sb_study}
\title{AAPOR response rates}
\description{
\strong{For data collected elsewhere.} The six response rates of the American Association for Public Opinion Research.

\strong{For a study.} AAPOR's RR1 to RR6.
}
\usage{
sb_response_rates(...)

\method{sb_response_rates}{default}(statuses, e = NULL, ...)

\method{sb_response_rates}{sb_study}(x, by = NULL, e = NULL, ...)
}
\arguments{
\item{x}{A study.}
\item{statuses}{The status of everyone invited, including those who never answered, whose status is \code{unknown} or \code{pending}. The others are \code{complete}, \code{partial}, \code{refused}, \code{noncontact}, \code{other}, \code{ineligible} and \code{rejected}. A table with a \code{status} column, or a count for each status, also works.}
\item{e}{\strong{For data collected elsewhere.} The share of the people of unknown eligibility who are eligible. By default, the share among the rest.

\strong{For a study.} The share of people of unknown eligibility who are eligible; by default, the share among the rest.}
\item{by}{\code{"wave"}, \code{"offer"}, \code{"stratum"}, a stratum variable, or a list of those.}
\item{...}{The arguments shown for each class. Any other is an error.}
}
\value{
\strong{For data collected elsewhere.} RR1 to RR6, as proportions. The even ones count partial responses too. RR1 and RR2 take all unknown cases as eligible, RR3 and RR4 a share \code{e} of them, and RR5 and RR6 none. A rate of nobody is missing.

\strong{For a study.} A data frame.
}
\examples{
sb_response_rates(c(complete = 120, partial = 10, refused = 30, unknown = 840))

design <- sb_design(
  sb_costs(promised = c(2, 5), contact = 1),
  budget = 1500, targets = list(sex = c(female = 0.5, male = 0.5)), waves = 3
)
frame <- data.frame(id = 1:3000, sex = c("female", "female", "male"))
study <- sb_study_create(NULL, design, frame, seed = 1)
wave <- sb_invite(study, 1, date = "2027-03-01")
outcomes <- data.frame(id = wave$id[1:30], status = "complete", approve = c(1, 0, 1))
sb_record(study, outcomes, as_of = "2027-03-08")
sb_response_rates(study, by = "offer")
}
