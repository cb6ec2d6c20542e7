library(surveybandit)

costs <- sb_costs(promised = c(0, 0.3, 0.9, 1.7, 2.6), contact = 1)
rates <- data.frame(
  distance = rep(c("far", "near"), each = 5), # far is 1.5 km or more
  offer = costs$labels,
  n = c(357, 332, 346, 418, 219, 266, 228, 234, 281, 153),
  took_up = c(110, 218, 267, 351, 183, 101, 159, 181, 252, 134)
)
rates$rate <- rates$took_up / rates$n
rates$cost_each <- 1 / rates$rate + costs$table$promised
rates

targets <- sb_targets(list(distance = c(far = 1672, near = 1162)))
design <- sb_design(costs, budget = 3000, targets = targets, waves = 6)
policies <- list(
  oracle = sb_oracle(), planner = sb_planner(),
  "pay nothing" = sb_stratified(costs$labels[1]), "pay 1.70" = sb_stratified(costs$labels[4])
)
sb_simulate(design, policies, rates, reps = 100, seed = 1)

swept <- sb_sweep(design, policies[-1], rates, budgets = c(1500, 2500, 3500, 4500), reps = 50, seed = 1)
sb_budget_for(swept, effective_n = 1067, chance = 0.9)
plot(swept, effective_n = 1067)

doubtful <- function() {
  transform(rates, rate = rbeta(10, 1 + took_up, 1 + n - took_up) * runif(1, 0.5, 1))
}
sim <- sb_simulate(design, sb_planner(), doubtful, reps = 100, seed = 1)
round(quantile(sim$runs$effective_n, c(0.1, 0.5, 0.9)))
