library(surveybandit)

costs <- sb_costs(promised = c(0, 2, 5, 10), contact = 0.85)
targets <- sb_census_targets("age", age = c(18, 40, 60))
design <- sb_design(costs, budget = 10000, targets = targets, waves = 6)
design

rates <- expand.grid(offer = costs$labels, age = c("18-39", "40-59", "60+"))
rates$rate <- c(0.01, 0.025, 0.05, 0.07, 0.03, 0.045, 0.06, 0.07, 0.10, 0.11, 0.115, 0.12)

policies <- list(planner = sb_planner(), "flat $5" = sb_stratified("$5"), "no incentive" = sb_stratified("$0"))
sim <- sb_simulate(design, policies, rates, reps = 100, seed = 1)
sim
plot(sim, "effective_n")

arms <- subset(sim$arms, policy == "planner")
round(xtabs(invited ~ age + offer, arms)[, costs$labels])
