% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_report}
\alias{sb_report}
\title{Write one self-contained HTML page, with no personal data, and return its path}
\description{
Write one self-contained HTML page, with no personal data, and return its path.
}
\usage{
sb_report(study, path, title = "Survey report", targets = NULL, bounds = NULL)
}
\arguments{
\item{study}{A study.}
\item{path}{The file to write.}
\item{title}{The page's heading.}
\item{targets}{As in \code{\link[=sb_weights]{sb_weights()}}.}
\item{bounds}{As in \code{\link[=sb_weights]{sb_weights()}}.}
}
\value{
A character string.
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
sb_report(study, tempfile(fileext = ".html"))
sb_archive(study, tempfile(fileext = ".zip"), answers = "approve")
}
