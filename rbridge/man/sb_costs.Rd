% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_costs}
\alias{sb_costs}
\title{The offers, and what each costs}
\description{
The offers, and what each costs. Give one value an offer, or a single value for all.
}
\usage{
sb_costs(promised = 0, prepaid = 0, contact = 0, fee = 0, labels = NULL)
}
\arguments{
\item{promised}{The incentive paid for a complete.}
\item{prepaid}{The incentive sent with every invitation.}
\item{contact}{The cost of sending an invitation, such as postage or a text message.}
\item{fee}{A proportion added to both kinds of incentive, such as 0.33 for a platform's third.}
\item{labels}{The offers' names. By default they read like \code{$5}.}
}
\value{
An object of class \code{sb_costs}.
}
\examples{
sb_costs(promised = c(0, 2, 5, 10), contact = 0.85)
sb_costs(prepaid = c(none = 0, bill = 2), promised = 5, fee = 0.1)$table
}
