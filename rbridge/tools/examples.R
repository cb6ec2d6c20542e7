# The examples on the help pages. All their data are simulated. See examples() in generate.py for the format.

#: sb_costs
sb_costs(promised = c(0, 2, 5, 10), contact = 0.85)
sb_costs(prepaid = c(none = 0, bill = 2), promised = 5, fee = 0.1)$table

#: sb_costs_from_table
sb_costs_from_table(data.frame(
  offer = c("low", "high", "high"), wave = c(NA, NA, 2), promised = c(2, 5, 8), contact = 0.85
))

#: sb_to_json sb_costs_from_json sb_targets_from_json sb_design_from_json
costs <- sb_costs(promised = c(0, 5))
targets <- sb_census_targets("sex")
sb_costs_from_json(sb_to_json(costs))
sb_targets_from_json(sb_to_json(targets))
sb_design_from_json(sb_to_json(sb_design(costs, budget = 1000, targets = targets)))

#: sb_targets
sb_targets(list(age = c("18-39" = 0.37, "40+" = 0.63), sex = c(female = 0.51, male = 0.49)))
sb_targets(data.frame(region = c("north", "south"), count = c(1200, 3400)))$cells

#: sb_census_targets
sb_census_targets("age", "educ", age = c(18, 40, 60))

#: sb_read_targets
file <- tempfile(fileext = ".csv")
write.csv(data.frame(region = c("north", "south"), count = c(1200, 3400)), file, row.names = FALSE)
sb_read_targets(file)

#: sb_read_table
file <- tempfile(fileext = ".csv")
writeLines(c("id;zip", "1;08540", "2;94305"), file)
sb_read_table(file)

#: sb_read_outcomes
file <- tempfile(fileext = ".csv")
writeLines(c("id,status,date,vote", "A1,Complete,2027-03-02,yes", "A2,Refused,2027-03-04,"), file)
sb_read_outcomes(file)

#: sb_design
sb_design(sb_costs(promised = c(0, 5)), budget = 4000, targets = sb_census_targets("sex"), waves = 4)

#: offers
design <- sb_design(sb_costs(promised = c(0, 2, 5), contact = 1), budget = 2000, waves = 5)
rates <- c(0.03, 0.08, 0.10)

#: sb_simulate sb_summary sb_plot
#+ offers
sim <- sb_simulate(design, list(sb_thompson(), sb_random()), rates, reps = 50, seed = 1)
sb_summary(sim)
sb_plot(sim, "pulls")

#: sb_sweep sb_budget_for
#+ offers
sweep <- sb_sweep(design, sb_thompson(), rates, budgets = c(1000, 2000, 4000), reps = 20, seed = 1)
sb_budget_for(sweep, effective_n = 100)

#: sb_planner sb_oracle
#+ offers
sb_simulate(design, list(sb_planner(), sb_oracle()), rates, reps = 10, seed = 1)

#: sb_random sb_stratified
#+ offers
sb_simulate(design, list(sb_random(), sb_stratified(offer = "$2")), rates, reps = 20, seed = 1)

#: sb_greedy sb_epsilon_first sb_epsilon_greedy
#+ offers
policies <- list(sb_greedy(m = 20), sb_epsilon_first(0.2), sb_epsilon_greedy(0.2))
sb_simulate(design, policies, rates, reps = 20, seed = 1)

#: sb_ucb sb_kube
#+ offers
sb_simulate(design, list(sb_ucb(), sb_kube()), rates, reps = 20, seed = 1)

#: sb_thompson sb_budgeted_thompson
#+ offers
policies <- list(sb_thompson(prior = c(1, 9)), sb_budgeted_thompson())
sb_simulate(design, policies, rates, reps = 20, seed = 1)

#: sb_paper_world
world <- sb_paper_world(arms = 4, seed = 1)
world$costs
world$rates

#: sb_two_group_world
sb_two_group_world(seed = 1)$rates

#: study
design <- sb_design(
  sb_costs(promised = c(2, 5), contact = 1),
  budget = 1500, targets = list(sex = c(female = 0.5, male = 0.5)), waves = 3
)
frame <- data.frame(id = 1:3000, sex = c("female", "female", "male"))
study <- sb_study_create(NULL, design, frame, seed = 1)

#: sb_study_create sb_study_open
#+ study

# Real work belongs in a file.
file <- tempfile(fileext = ".db")
study <- sb_study_create(file, design, frame, seed = 1)
sb_study_open(file)

#: wave
#+ study
wave <- sb_invite(study, 1, date = "2027-03-01")

#: sb_invite sb_invitations sb_history
#+ wave
head(wave)
head(sb_invitations(study))
sb_history(study)$action

#: sb_cancel
#+ wave
study |> sb_cancel(1) |> sb_invite(2, date = "2027-03-02") |> head()

#: sb_extend
#+ study
sb_extend(study, budget = 2000, waves = 4)
study$design

#: sb_add_people sb_opt_out
#+ study
sb_add_people(study, data.frame(id = 3001:3100, sex = "male"))
sb_opt_out(study, c(7, 3001))

#: sb_write_list
#+ wave
sb_write_list(wave, tempfile(fileext = ".csv"))

#: responses
#+ wave
outcomes <- data.frame(id = wave$id[1:30], status = "complete", approve = c(1, 0, 1))

#: fielded
#+ responses
sb_record(study, outcomes, as_of = "2027-03-08")

#: sb_record sb_status
#+ fielded
sb_status(study)

#: sb_correct
#+ fielded
sb_correct(study, wave$id[1], "rejected")
sb_status(study)$completes

#: sb_payments sb_mark_paid
#+ fielded
owed <- sb_payments(study)
head(owed)
study |> sb_mark_paid(owed) |> sb_payments()

#: sb_weights sb_estimate
#+ fielded
head(sb_weights(study))
sb_estimate(study, "approve", by = "sex")

#: sb_response_rates
sb_response_rates(c(complete = 120, partial = 10, refused = 30, unknown = 840))

#+ fielded
sb_response_rates(study, by = "offer")

#: sb_report sb_archive
#+ fielded
sb_report(study, tempfile(fileext = ".html"))
sb_archive(study, tempfile(fileext = ".zip"), answers = "approve")

#: sb_rake
people <- data.frame(sex = rep(c("female", "male"), c(70, 30)))
people$weight <- sb_rake(people, list(sex = c(female = 0.5, male = 0.5)))
unique(people)

#: sb_experiment_create sb_experiment_open
file <- tempfile(fileext = ".db")
sb_experiment_create(file, c("A", "B", "C"), costs = c(1, 1, 2), budget = 500, seed = 1)
sb_experiment_open(file)

#: pilot
set.seed(1)
pilot <- sb_experiment_create(NULL, arms = c("A", "B"))
people <- sb_assign(pilot, 1:200)
people$outcome <- rbinom(200, 1, c(A = 0.2, B = 0.4)[people$arm])
sb_record(pilot, people[c("id", "outcome")])

#: sb_assign sb_assignments sb_batches sb_probabilities
#+ pilot
head(sb_assign(pilot, 201:300))
sb_batches(pilot)
head(sb_assignments(pilot))
tail(sb_probabilities(pilot))

#: sb_recommend
#+ pilot
sb_recommend(pilot)

#: sb_estimate_arms
#+ pilot
log <- sb_assignments(pilot)
sb_estimate_arms(log$arm, log$outcome, sb_probabilities(pilot), control = "A")

#: sb_cut_points sb_close_batch
pilot <- sb_experiment_create(NULL, arms = c("A", "B"), budget = 300, seed = 1)
sb_cut_points(pilot, batch = 1, size = 100)
pilot |> sb_close_batch(1) |> sb_status()

#: sb_prob_best
sb_prob_best(successes = c(12, 20, 18), trials = 100)

#: sb_simulate_experiment sb_top_two_thompson sb_exploration_sampling sb_normal_ucb
policies <- list(sb_top_two_thompson(), sb_exploration_sampling(), sb_normal_ucb())
sb_simulate_experiment(c(A = 0.2, B = 0.25, C = 0.3), 600, policies, reps = 20, seed = 1)

#: claims
set.seed(1)
claims <- data.frame(id = 1:600, region = c("north", "south", "west"), amount = rlnorm(600))
claims$outcome <- rbinom(600, 1, ifelse(claims$region == "west", 0.4, 0.1))

#: sb_selector_create sb_selector_open
file <- tempfile(fileext = ".db")
sb_selector_create(file, features = c("region", "amount"), seed = 1)
sb_selector_open(file)

#: selector
#+ claims
selector <- sb_selector_create(NULL, c("region", "amount"), random_share = 0.25)
sb_learn(selector, claims[1:300, ])

#: sb_learn sb_coefficients sb_predict
#+ selector
sb_coefficients(selector)
sb_predict(selector, data.frame(region = c("north", "west"), amount = 1))

#: sb_select sb_picks sb_rate
#+ selector
picks <- sb_select(selector, claims[301:600, ], n = 40, batch = "Monday")
sb_record(selector, picks[c("id", "outcome")])
head(sb_picks(selector))
sb_rate(selector)

#: sb_replay sb_sparse_ucb sb_lin_ucb sb_select_lin_ucb
#+ claims
policies <- list(sb_sparse_ucb(), sb_lin_ucb(alpha = 0.5), sb_select_lin_ucb())
sb_replay(claims, policies, arrive = 100, check = 20, seed = 1)

#: sb_profiles sb_best_profile
factors <- list(job = c("nurse", "doctor"), education = c("primary", "college"), age = c(30, 60))
forbidden <- list(list(job = "doctor", education = "primary"))
shown <- sb_profiles(factors, n = 6, forbidden = forbidden, seed = 1)
shown$outcome <- shown$education == "college"
selector <- sb_selector_create(NULL, names(factors), seed = 1)
sb_learn(selector, shown)
sb_best_profile(selector, factors, forbidden)

#: sb_simulate_selection
sb_simulate_selection("factorial", "oracle", alphas = 1, days = 5, arrive = 100, reps = 2, seed = 1)
