% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_costs}
\alias{sb_costs}
\title{The offers, and what each costs}
\description{
The offers, and what each costs. Give one value an offer, or a single value for all.

\code{promised} is paid for a complete; \code{prepaid} and \code{contact} (postage, a text message) for every invitation. \code{fee} is a proportion added to both kinds of incentive, such as 0.33 for a platform's third. \code{labels} names the offers; by default they read like \code{$5}.
}
\usage{
sb_costs(promised = 0, prepaid = 0, contact = 0, fee = 0, labels = NULL)
}
\arguments{
\item{promised}{\code{promised} is paid for a complete; \code{prepaid} and \code{contact} (postage, a text message) for every invitation.}
\item{prepaid}{\code{promised} is paid for a complete; \code{prepaid} and \code{contact} (postage, a text message) for every invitation.}
\item{contact}{\code{promised} is paid for a complete; \code{prepaid} and \code{contact} (postage, a text message) for every invitation.}
\item{fee}{\code{fee} is a proportion added to both kinds of incentive, such as 0.33 for a platform's third.}
\item{labels}{\code{labels} names the offers; by default they read like \code{$5}.}
}
\value{
An object of class \code{sb_costs}.
}
\examples{
sb_costs(promised = c(0, 2, 5, 10), contact = 0.85)
sb_costs(prepaid = c(none = 0, bill = 2), promised = 5, fee = 0.1)$table
}
