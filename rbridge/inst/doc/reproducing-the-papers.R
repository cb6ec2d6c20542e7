library(surveybandit)

costs <- sb_costs(prepaid = c(20, 20, 10, 5, 2, 2, 2, 5, 20, 5))
rates <- c(0.41, 0.89, 0.53, 0, 0.21, 0.18, 0.11, 0.43, 0.92, 0.16)
policies <- list(
  sb_random(), sb_greedy(), sb_epsilon_first(), sb_ucb(), sb_thompson(), sb_kube(), sb_budgeted_thompson()
)
sim <- sb_simulate(sb_design(costs, budget = 10000), policies, rates, reps = 100, seed = 1)
sim
plot(sim, "completes")

plot(sim, "pulls")

unlimited <- sb_simulate(sb_design(costs, pulls = 10000), policies, rates, reps = 20, seed = 1)
summary(unlimited)[c("policy", "completes", "spent")]

world <- sb_two_group_world(pay = "prepaid", seed = 1)
design <- sb_design(world$costs, budget = 10000, targets = list(group = c(E = 0.5, F = 0.5)))
gammas <- lapply(c(0, 1, 5, 20), sb_budgeted_thompson)
groups <- sb_simulate(design, gammas, world$rates, reps = 50, seed = 1)
plot(groups, "costs")

summary(groups)[c("policy", "completes", "largest_gap", "effective_n")]
plot(groups, "shares")

slides <- sb_simulate_selection(
  "factorial", c("full", "oracle", "select"), alphas = c(0.01, 0.5, 2), days = 40, arrive = 300, at = 400,
  reps = 2, seed = 1
)
plot(slides, "sensitivity")

plot(slides, "regret")
