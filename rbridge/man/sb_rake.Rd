% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_rake}
\alias{sb_rake}
\title{Weight a sample so that it matches targets}
\description{
Weight a sample so that it matches targets.

Where joint cells are empty or thin, their share goes to the cells around them, or the sample is raked to each variable's own shares, and a warning says which. A whole level with nobody in it is an error.
}
\usage{
sb_rake(table, targets, base = NULL, bounds = NULL, recode = NULL)
}
\arguments{
\item{table}{A row for each respondent, with a column for each of the targets' variables. Numeric ages are put in the targets' bands.}
\item{targets}{The population's shares: a \code{\link[=sb_targets]{sb_targets()}}, or anything that \code{\link[=sb_targets]{sb_targets()}} takes.}
\item{base}{The column of base weights, such as the inverse of each person's chance of being invited. By default everyone starts equal.}
\item{bounds}{The lowest and highest final weight, as in \code{c(0.3, 5)}. One number is the highest.}
\item{recode}{The level for each of the table's other codes, by variable, as in \code{list(sex = list(M = "male", F = "female"))}. The code \code{""} is an empty cell.}
}
\value{
A weight for each row, with mean 1.
}
\examples{
people <- data.frame(sex = rep(c("female", "male"), c(70, 30)))
people$weight <- sb_rake(people, list(sex = c(female = 0.5, male = 0.5)))
unique(people)
}
