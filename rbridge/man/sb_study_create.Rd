% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_study_create}
\alias{sb_study_create}
\title{Start a study}
\description{
Start a study. With the same arguments again it opens the file; it never overwrites one.
}
\usage{
sb_study_create(
  path, design, frame, id = "id", household = NULL, policy = NULL, seed = NULL,
  recode = NULL, rename = NULL
)
}
\arguments{
\item{path}{The study's file, which only its owner can read. \code{NULL} keeps the study in memory.}
\item{design}{The design, which needs \code{waves}.}
\item{frame}{The people who can be invited: a table or file with an id and the targets' variables.}
\item{id}{The frame's column of ids.}
\item{household}{The frame's column, or columns, that name a household. At most one member is invited.}
\item{policy}{How to choose people and offers; by default \code{\link[=sb_planner]{sb_planner()}}.}
\item{seed}{Makes the draws repeatable. By default it is drawn from R's generator, so \code{set.seed()} fixes it.}
\item{recode}{Maps the frame's codes to the targets' levels, as in \code{list(sex = list(M = "male", F = "female"))}.}
\item{rename}{New names for the frame's columns, as in \code{list(Gender = "sex")}. Other arguments use the new names.}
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
