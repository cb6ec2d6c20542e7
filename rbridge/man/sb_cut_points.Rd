% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_cut_points}
\alias{sb_cut_points}
\title{Open a batch for Qualtrics, or any survey platform, to assign by itself}
\description{
Open a batch for Qualtrics, or any survey platform, to assign by itself.

The platform draws a whole number from 1 to 1,000,000 for each person, and gives them the arm whose range holds it. Until these people are recorded, or the batch is closed, each place holds back the cost of the dearest arm. Asking for the same batch again returns the same table.
}
\usage{
sb_cut_points(experiment, batch, size)
}
\arguments{
\item{experiment}{An experiment.}
\item{batch}{The batch's number: 1 for the first, and so on.}
\item{size}{How many people you want in it.}
}
\value{
A row an arm: \code{batch}, \code{arm}, \code{probability}, \code{cumulative} (the cut-point on a scale of 0 to 1), \code{draw_from} and \code{draw_to} (both included), and \code{quota}: how many people the whole batch may take, which is less than \code{size} if the budget is short. Set it as the survey's quota.
}
\examples{
pilot <- sb_experiment_create(NULL, arms = c("A", "B"), budget = 300, seed = 1)
sb_cut_points(pilot, batch = 1, size = 100)
pilot |> sb_close_batch(1) |> sb_status()
}
