% Written by rbridge/tools/generate.py from the Python package. Do not edit.
\name{sb_to_json}
\alias{sb_to_json}
\alias{sb_to_json.sb_budgeted_thompson}
\alias{sb_to_json.sb_costs}
\alias{sb_to_json.sb_design}
\alias{sb_to_json.sb_epsilon_first}
\alias{sb_to_json.sb_epsilon_greedy}
\alias{sb_to_json.sb_exploration_sampling}
\alias{sb_to_json.sb_greedy}
\alias{sb_to_json.sb_kube}
\alias{sb_to_json.sb_lin_ucb}
\alias{sb_to_json.sb_normal_ucb}
\alias{sb_to_json.sb_oracle}
\alias{sb_to_json.sb_planner}
\alias{sb_to_json.sb_random}
\alias{sb_to_json.sb_select_lin_ucb}
\alias{sb_to_json.sb_sparse_ucb}
\alias{sb_to_json.sb_stratified}
\alias{sb_to_json.sb_targets}
\alias{sb_to_json.sb_thompson}
\alias{sb_to_json.sb_top_two_thompson}
\alias{sb_to_json.sb_ucb}
\title{A design, costs, targets or a policy as plain data}
\description{
\strong{For a policy.} The policy as plain data.

\strong{For costs.} The costs as plain data.

\strong{For a design.} The design as plain data.

\strong{For targets.} The targets as text, which \code{from_json} reads back exactly.
}
\usage{
sb_to_json(x, ...)

\method{sb_to_json}{sb_budgeted_thompson}(x, ...)

\method{sb_to_json}{sb_costs}(x, ...)

\method{sb_to_json}{sb_design}(x, ...)

\method{sb_to_json}{sb_epsilon_first}(x, ...)

\method{sb_to_json}{sb_epsilon_greedy}(x, ...)

\method{sb_to_json}{sb_exploration_sampling}(x, ...)

\method{sb_to_json}{sb_greedy}(x, ...)

\method{sb_to_json}{sb_kube}(x, ...)

\method{sb_to_json}{sb_lin_ucb}(x, ...)

\method{sb_to_json}{sb_normal_ucb}(x, ...)

\method{sb_to_json}{sb_oracle}(x, ...)

\method{sb_to_json}{sb_planner}(x, ...)

\method{sb_to_json}{sb_random}(x, ...)

\method{sb_to_json}{sb_select_lin_ucb}(x, ...)

\method{sb_to_json}{sb_sparse_ucb}(x, ...)

\method{sb_to_json}{sb_stratified}(x, ...)

\method{sb_to_json}{sb_targets}(x, ...)

\method{sb_to_json}{sb_thompson}(x, ...)

\method{sb_to_json}{sb_top_two_thompson}(x, ...)

\method{sb_to_json}{sb_ucb}(x, ...)
}
\arguments{
\item{x}{A policy, costs, a design or targets.}
\item{...}{The arguments shown for each class. Any other is an error.}
}
\value{
\strong{For a policy, costs or a design.} A list or vector, as described above.

\strong{For targets.} A character string.
}
\examples{
costs <- sb_costs(promised = c(0, 5))
targets <- sb_census_targets("sex")
sb_costs_from_json(sb_to_json(costs))
sb_targets_from_json(sb_to_json(targets))
sb_design_from_json(sb_to_json(sb_design(costs, budget = 1000, targets = targets)))
}
