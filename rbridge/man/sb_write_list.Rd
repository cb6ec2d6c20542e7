% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_write_list}
\alias{sb_write_list}
\title{Write a wave of invitations, or a list of payments, as a CSV or xlsx file}
\description{
Write a wave of invitations, or a list of payments, as a CSV or xlsx file.

The file is written whole or not at all, and only its owner can read it. No cell can run as a formula: in a CSV file, text that starts with \code{=}, \code{+}, \code{-} or \code{@} and is not a plain number gets an apostrophe before it, which this package's readers take off again. In an xlsx file it is simply stored as text.
}
\usage{
sb_write_list(
  table, path, layout = "mail", id = NULL, email = NULL, columns = NULL
)
}
\arguments{
\item{table}{The people, as \code{\link[=sb_invite]{sb_invite()}} or \code{\link[=sb_payments]{sb_payments()}} returns them.}
\item{path}{The file to write, ending in .csv or .xlsx. A file already there is replaced.}
\item{layout}{\code{"mail"} writes the columns as they are. \code{"qualtrics"} writes a contact list, with the id as \code{ExternalDataReference}, so that it comes back in the export; other columns become embedded data.}
\item{id}{The column of ids, if it is not called \code{id} or the only one with a name like \code{voter_id}.}
\item{email}{For Qualtrics, the column of addresses, if it is not called \code{email}.}
\item{columns}{The columns to include, if not all. A contact list always has the id and the address.}
}
\value{
The path written.
}
\examples{
design <- sb_design(
  sb_costs(promised = c(2, 5), contact = 1),
  budget = 1500, targets = list(sex = c(female = 0.5, male = 0.5)), waves = 3
)
frame <- data.frame(id = 1:3000, sex = c("female", "female", "male"))
study <- sb_study_create(NULL, design, frame, seed = 1)
wave <- sb_invite(study, 1, date = "2027-03-01")
sb_write_list(wave, tempfile(fileext = ".csv"))
}
