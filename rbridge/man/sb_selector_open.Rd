% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_selector_open}
\alias{sb_selector_open}
\title{Open a selector's file}
\description{
Open a file made by \code{\link[=sb_selector_create]{sb_selector_create()}}.
}
\usage{
sb_selector_open(path)
}
\arguments{
\item{path}{The file.}
}
\value{
An object of class \code{sb_selector}.
}
\examples{
file <- tempfile(fileext = ".db")
sb_selector_create(file, features = c("region", "amount"), seed = 1)
sb_selector_open(file)
}
