% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_add_people}
\alias{sb_add_people}
\title{Add people to the frame, and return how many were new}
\description{
Add people to the frame, and return how many were new. Those already on it are skipped.
}
\usage{
sb_add_people(study, frame, recode = NULL, rename = NULL)
}
\arguments{
\item{study}{A study.}
\item{frame}{A table or file like the first frame.}
\item{recode}{Maps its codes to the targets' levels; by default as for the first frame.}
\item{rename}{New names for its columns, as in \code{list(Gender = "sex")}.}
}
\value{
A number.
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
