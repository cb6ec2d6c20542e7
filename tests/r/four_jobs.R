# The same work as four_jobs() in test_bridge.py. Doubles are written in hexadecimal, which loses nothing.
library(surveybandit)

design <- sb_design(sb_costs(c(0, 5), contact = 1), 3000, list(sex = c(f = 0.5, m = 0.5)), waves = 3)
plan <- sb_simulate(design, list(sb_planner(), sb_kube()), c(0.1, 0.3), reps = 4, seed = 1)

people <- data.frame(id = 0:2999, sex = c("f", "f", "m"), age = 0:2999 %% 60)
study <- sb_study_create(NULL, design, people, seed = 1)
wave <- sb_invite(study, 1, date = as.Date("2027-03-01"))
sb_record(study, data.frame(id = wave$id[1:40], status = "complete", y = 0:39 %% 7), as_of = "2027-03-08")

pilot <- sb_experiment_create(NULL, c("A", "B"), seed = 1)
first <- sb_assign(pilot, 0:59)
sb_record(pilot, data.frame(id = first$id, outcome = 0:59 %% 3 == 0))

selector <- sb_selector_create(NULL, c("sex", "age"), seed = 1)
sb_learn(selector, transform(people[1:200, ], outcome = age > 40))

results <- list(
  plan = plan$runs, wave = sb_invite(study, 2, date = "2027-03-08"), estimate = sb_estimate(study, "y"),
  assigned = sb_assign(pilot, 60:99), arms = sb_estimate(pilot), picks = sb_select(selector, people[201:400, ], 5)
)
for (name in names(results)) {
  exact <- lapply(results[[name]], function(x) if (is.double(x)) sprintf("%a", x) else x)
  write.csv(exact, paste0(name, ".csv"), row.names = FALSE)
}
