library(surveybandit)
set.seed(1)

truth <- c(plain = 0.20, duty = 0.22, neighbours = 0.30, lottery = 0.25)
sim <- sb_simulate_experiment(truth, budgets = c(400, 800, 1200, 2400), batches = 6, reps = 1500, seed = 1)
summary(sim)[c("policy", "budget", "picked_best", "picked_best_se", "coverage")]
plot(sim, "picked_best")

pilot <- sb_experiment_create("pilot.db", arms = names(truth), budget = 1200, control = "plain", seed = 1)
for (batch in 1:6) {
  people <- sb_assign(pilot, ids = 200 * (batch - 1) + 1:200)
  sb_record(pilot, data.frame(id = people$id, outcome = rbinom(200, 1, truth[people$arm])))
}
plot(pilot, "probabilities")

sb_estimate(pilot)
sb_recommend(pilot)
