% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_read_table}
\alias{sb_read_table}
\title{Read a table from a file, as every function of the package does}
\description{
Read a table from a file, as every function of the package does.

The separator and encoding are detected, and a title above the header and empty rows are skipped. Cells of text files and workbooks stay text, as typed, so \code{08540} keeps its zero and \code{NA} is an answer; only an empty cell is missing. Stata and SPSS codes are replaced by their labels.
}
\usage{
sb_read_table(source, name = "table")
}
\arguments{
\item{source}{The path of a CSV or TSV file (which may end in .gz), an Excel workbook, or a Stata or SPSS file. A data frame, or a named list of columns, is checked and passed through.}
\item{name}{What to call the table in error messages.}
}
\value{
A data frame with a row for each row of data.
}
\examples{
file <- tempfile(fileext = ".csv")
writeLines(c("id;zip", "1;08540", "2;94305"), file)
sb_read_table(file)
}
