% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_read_outcomes}
\alias{sb_read_outcomes}
\title{Read an export from Qualtrics, Prolific, MTurk or SurveyMonkey, or a plain table of outcomes}
\description{
Read an export from Qualtrics, Prolific, MTurk or SurveyMonkey, or a plain table of outcomes.

Previews, tests and spam are left out, with a warning that counts them. A person who answered twice counts once, by their first complete response.
}
\usage{
sb_read_outcomes(
  path, id = NULL, complete = NULL, zone = NULL, day_first = NULL
)
}
\arguments{
\item{path}{The export's file, or a data frame. A plain table has \code{id} and \code{status}, and may have \code{date}, \code{paid} and any answers.}
\item{id}{The column that identifies the person. By default the platform's own: in Qualtrics, the external data reference.}
\item{complete}{What counts as a complete, in place of the platform's mark; other responses become partial. Give a column, or a list of columns, that completes have answered; or the answers that count, as in \code{list(Finished = TRUE, consent = c("Yes"), Progress = ">= 80")}; or \code{TRUE} for every response. It can also be a function from the table to true or false for each row.}
\item{zone}{The time zone of dates, such as \code{"America/Chicago"}, if the file does not say. By default UTC.}
\item{day_first}{Whether 01/02/2027 is in February, if the file's other dates do not show it.}
}
\value{
A row for each person: \code{id}, \code{status}, \code{date} (in UTC), \code{paid} (an amount, or true or false) if a plain table has it, and then the answers, as they were typed.
}
\examples{
file <- tempfile(fileext = ".csv")
writeLines(c("id,status,date,vote", "A1,Complete,2027-03-02,yes", "A2,Refused,2027-03-04,"), file)
sb_read_outcomes(file)
}
