\name{surveybandit-package}
\alias{surveybandit-package}
\alias{surveybandit}
\docType{package}
\title{Adaptive incentives, pilots and audits on a fixed budget}
\description{
\describe{
\item{Plan}{What will this budget buy? \code{\link{sb_design}}, \code{\link{sb_simulate}}, \code{\link{sb_sweep}}.}
\item{Field}{Whom do I invite, at what incentive, and what do I owe? \code{\link{sb_study_create}},
\code{\link{sb_invite}}, \code{\link{sb_record}}, \code{\link{sb_estimate}}, \code{\link{sb_as_svydesign}}.}
\item{Pilot}{Which version works best? \code{\link{sb_experiment_create}}, \code{\link{sb_assign}}.}
\item{Target}{Which cases do I check? \code{\link{sb_selector_create}}, \code{\link{sb_select}}.}
}
Start with \code{vignette("getting-started", package = "surveybandit")}.
}
\section{Objects}{
Results are data frames, or lists of them (\code{sim$runs}). A study, experiment or selector changes in place, so
there is no need to assign it again. All objects survive \code{saveRDS()}; one kept in a file is saved as its path.
}
\section{Random numbers}{
Where \code{seed} is \code{NULL}, it is drawn from R's generator, so \code{set.seed()} makes results repeatable.
A file that already exists keeps its own seed.
}
\section{Errors and warnings}{
Bad input is an error of class \code{sb_input_error}, and changes nothing. Trouble with Python is an
\code{sb_setup_error}. Both are also \code{sb_error}. Warnings have the class \code{sb_warning}.
}
\section{Python}{
The first call finds a Python with the libraries needed, or installs one for itself. To choose, set the environment
variable \env{RETICULATE_PYTHON} before that call. The first use of each job compiles for some seconds, once.
}
\examples{
design <- sb_design(sb_costs(promised = c(0, 2, 5), contact = 1), budget = 2000)
design |> sb_simulate(sb_thompson(), rates = c(0.03, 0.08, 0.10), reps = 50) |> summary()
}
