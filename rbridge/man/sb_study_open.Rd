% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_study_open}
\alias{sb_study_open}
\title{Open a study's file}
\description{
Open a file made by \code{\link[=sb_study_create]{sb_study_create()}}.
}
\usage{
sb_study_open(path)
}
\arguments{
\item{path}{The file.}
}
\value{
An object of class \code{sb_study}.
}
\examples{
design <- sb_design(
  sb_costs(promised = c(2, 5), contact = 1),
  budget = 1500, targets = list(sex = c(female = 0.5, male = 0.5)), waves = 3
)
frame <- data.frame(id = 1:3000, sex = c("female", "female", "male"))
study <- sb_study_create(NULL, design, frame, seed = 1)

# Real work belongs in a file.
file <- tempfile(fileext = ".db")
study <- sb_study_create(file, design, frame, seed = 1)
sb_study_open(file)
}
