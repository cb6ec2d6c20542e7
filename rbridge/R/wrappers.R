# Written by rbridge/tools/generate.py from the Python package. Do not edit.

sb_add_people <- function(study, frame, recode = NULL, rename = NULL) {
  study <- checked(study, "sb_study", "a study")
  call_method("add_people", study, list(frame = frame, recode = recode, rename = rename))
}

sb_archive <- function(study, path, answers = NULL) {
  study <- checked(study, "sb_study", "a study")
  call_method("archive", study, list(path = path, answers = answers))
}

sb_assign <- function(experiment, ids) {
  experiment <- checked(experiment, "sb_experiment", "an experiment")
  call_method("assign", experiment, list(ids = ids))
}

sb_assignments <- function(experiment) {
  experiment <- checked(experiment, "sb_experiment", "an experiment")
  call_method("assignments", experiment, list())
}

sb_batches <- function(experiment) {
  experiment <- checked(experiment, "sb_experiment", "an experiment")
  call_method("batches", experiment, list())
}

sb_best_profile <- function(selector, factors, forbidden = NULL) {
  selector <- checked(selector, "sb_selector", "a selector")
  call_method("best_profile", selector, list(factors = factors, forbidden = forbidden))
}

sb_budget_for <- function(x, ...) {
  UseMethod("sb_budget_for")
}

sb_budget_for.sb_experiment_simulation <- function(x, chance = 0.95, ...) {
  refuse_dots("budget_for", ...)
  call_method("budget_for", x, list(chance = chance))
}

sb_budget_for.sb_sweep <- function(x, effective_n, chance = NULL, ...) {
  refuse_dots("budget_for", ...)
  call_method("budget_for", x, list(effective_n = effective_n, chance = chance))
}

sb_budget_for.default <- function(x, ...) {
  call_default("sb_budget_for", x, "an experiment simulation or a sweep", ...)
}

sb_budgeted_thompson <- function(gamma = 2, prior = c(1, 1)) {
  call_python("BudgetedThompson", list(gamma = gamma, prior = prior))
}

sb_cancel <- function(study, wave) {
  study <- checked(study, "sb_study", "a study")
  call_method("cancel", study, list(wave = wave))
}

sb_census_targets <- function(..., age = NULL, recode = NULL, margins = FALSE) {
  call_python("census_targets", list(
    `...` = unname(list(...)), age = age, recode = recode, margins = margins
  ))
}

sb_close_batch <- function(experiment, batch) {
  experiment <- checked(experiment, "sb_experiment", "an experiment")
  call_method("close_batch", experiment, list(batch = batch))
}

sb_coefficients <- function(selector, level = 0.95) {
  selector <- checked(selector, "sb_selector", "a selector")
  call_method("coefficients", selector, list(level = level))
}

sb_correct <- function(study, ids, status) {
  study <- checked(study, "sb_study", "a study")
  call_method("correct", study, list(ids = ids, status = status))
}

sb_costs <- function(promised = 0, prepaid = 0, contact = 0, fee = 0, labels = NULL) {
  call_python("Costs", list(
    promised = promised, prepaid = prepaid, contact = contact, fee = fee, labels = labels
  ))
}

sb_costs_from_json <- function(columns) {
  call_python("Costs.from_json", list(columns = columns))
}

sb_costs_from_table <- function(table) {
  call_python("Costs.from_table", list(table = table))
}

sb_cut_points <- function(experiment, batch, size) {
  experiment <- checked(experiment, "sb_experiment", "an experiment")
  call_method("cut_points", experiment, list(batch = batch, size = size))
}

sb_design <- function(
  costs, budget = NULL, targets = NULL, waves = NULL, pulls = NULL, response_days = 28,
  overspend_risk = 0.001
) {
  call_python("Design", list(
    costs = costs, budget = budget, targets = targets, waves = waves, pulls = pulls,
    response_days = response_days, overspend_risk = overspend_risk
  ))
}

sb_design_from_json <- function(stored) {
  call_python("Design.from_json", list(stored = stored))
}

sb_epsilon_first <- function(epsilon = 0.1) {
  call_python("EpsilonFirst", list(epsilon = epsilon))
}

sb_epsilon_greedy <- function(epsilon = 0.1) {
  call_python("EpsilonGreedy", list(epsilon = epsilon))
}

sb_estimate <- function(x, ...) {
  UseMethod("sb_estimate")
}

sb_estimate.sb_experiment <- function(
  x, level = 0.95, method = "stabilised", sequential = FALSE, ...
) {
  refuse_dots("estimate", ...)
  call_method("estimate", x, list(level = level, method = method, sequential = sequential))
}

sb_estimate.sb_study <- function(
  x, variable, by = NULL, level = 0.95, targets = NULL, bounds = NULL, recode = NULL,
  categories = FALSE, ...
) {
  refuse_dots("estimate", ...)
  call_method("estimate", x, list(
    variable = variable, by = by, level = level, targets = targets, bounds = bounds,
    recode = recode, categories = categories
  ))
}

sb_estimate.default <- function(x, ...) {
  call_default("sb_estimate", x, "an experiment or a study", ...)
}

sb_estimate_arms <- function(
  arm, outcome, probabilities, method = "two_point", decay = 0.7, level = 0.95, control = NULL
) {
  call_python("estimate_arms", list(
    arm = arm, outcome = outcome, probabilities = probabilities, method = method, decay = decay,
    level = level, control = control
  ))
}

sb_experiment_create <- function(
  path, arms, costs = NULL, budget = NULL, policy = NULL, control = NULL, seed = NULL,
  control_share = NULL, floor = NULL, goal = "best"
) {
  call_python("Experiment.create", list(
    path = path, arms = arms, costs = costs, budget = budget, policy = policy, control = control,
    seed = seed, control_share = control_share, floor = floor, goal = goal
  ))
}

sb_experiment_open <- function(path) {
  call_python("Experiment.open", list(path = path))
}

sb_exploration_sampling <- function() {
  call_python("ExplorationSampling", list())
}

sb_extend <- function(study, budget = NULL, waves = NULL, pulls = NULL) {
  study <- checked(study, "sb_study", "a study")
  call_method("extend", study, list(budget = budget, waves = waves, pulls = pulls))
}

sb_greedy <- function(m = 1) {
  call_python("Greedy", list(m = m))
}

sb_history <- function(x, ...) {
  UseMethod("sb_history")
}

sb_history.sb_experiment <- function(x, entry = NULL, ...) {
  refuse_dots("history", ...)
  call_method("history", x, list(entry = entry))
}

sb_history.sb_selector <- function(x, entry = NULL, ...) {
  refuse_dots("history", ...)
  call_method("history", x, list(entry = entry))
}

sb_history.sb_study <- function(x, entry = NULL, ...) {
  refuse_dots("history", ...)
  call_method("history", x, list(entry = entry))
}

sb_history.default <- function(x, ...) {
  call_default("sb_history", x, "an experiment, a selector or a study", ...)
}

sb_invitations <- function(study) {
  study <- checked(study, "sb_study", "a study")
  call_method("invitations", study, list())
}

sb_invite <- function(study, wave, date = NULL, n = NULL) {
  study <- checked(study, "sb_study", "a study")
  call_method("invite", study, list(wave = wave, date = date, n = n))
}

sb_kube <- function() {
  call_python("Kube", list())
}

sb_learn <- function(selector, history, outcome = "outcome") {
  selector <- checked(selector, "sb_selector", "a selector")
  call_method("learn", selector, list(history = history, outcome = outcome))
}

sb_lin_ucb <- function(alpha = 1, ridge = 1) {
  call_python("LinUCB", list(alpha = alpha, ridge = ridge))
}

sb_mark_paid <- function(study, ids, amount = NULL) {
  study <- checked(study, "sb_study", "a study")
  call_method("mark_paid", study, list(ids = ids, amount = amount))
}

sb_normal_ucb <- function() {
  call_python("NormalUCB", list())
}

sb_opt_out <- function(study, ids) {
  study <- checked(study, "sb_study", "a study")
  call_method("opt_out", study, list(ids = ids))
}

sb_oracle <- function(goal = "effective_n") {
  call_python("Oracle", list(goal = goal))
}

sb_paper_world <- function(arms = 10, pay = "prepaid", seed = NULL) {
  call_python("paper_world", list(arms = arms, pay = pay, seed = seed))
}

sb_payments <- function(study) {
  study <- checked(study, "sb_study", "a study")
  call_method("payments", study, list())
}

sb_picks <- function(selector) {
  selector <- checked(selector, "sb_selector", "a selector")
  call_method("picks", selector, list())
}

sb_planner <- function(goal = "effective_n", prior = NULL) {
  call_python("Planner", list(goal = goal, prior = prior))
}

sb_plot <- function(x, ...) {
  UseMethod("sb_plot")
}

sb_plot.sb_experiment <- function(x, kind = "estimates", path = NULL, ...) {
  refuse_dots("plot", ...)
  call_method("plot", x, list(kind = kind, path = path))
}

sb_plot.sb_experiment_simulation <- function(x, kind = "all", path = NULL, ...) {
  refuse_dots("plot", ...)
  call_method("plot", x, list(kind = kind, path = path))
}

sb_plot.sb_replay <- function(x, kind = "hits", path = NULL, ...) {
  refuse_dots("plot", ...)
  call_method("plot", x, list(kind = kind, path = path))
}

sb_plot.sb_selection_simulation <- function(x, kind = "sensitivity", path = NULL, ...) {
  refuse_dots("plot", ...)
  call_method("plot", x, list(kind = kind, path = path))
}

sb_plot.sb_selector <- function(x, kind = "hits", path = NULL, ...) {
  refuse_dots("plot", ...)
  call_method("plot", x, list(kind = kind, path = path))
}

sb_plot.sb_simulation <- function(x, kind = "completes", path = NULL, ...) {
  refuse_dots("plot", ...)
  call_method("plot", x, list(kind = kind, path = path))
}

sb_plot.sb_study <- function(x, kind = "overview", path = NULL, ...) {
  refuse_dots("plot", ...)
  call_method("plot", x, list(kind = kind, path = path))
}

sb_plot.sb_sweep <- function(x, effective_n = NULL, path = NULL, ...) {
  refuse_dots("plot", ...)
  call_method("plot", x, list(effective_n = effective_n, path = path))
}

sb_plot.default <- function(x, ...) {
  call_default("sb_plot", x, "one of the objects listed in ?sb_plot", ...)
}

sb_predict <- function(selector, cases) {
  selector <- checked(selector, "sb_selector", "a selector")
  call_method("predict", selector, list(cases = cases))
}

sb_prob_best <- function(successes, trials, prior = c(1, 1)) {
  call_python("prob_best", list(successes = successes, trials = trials, prior = prior))
}

sb_probabilities <- function(experiment) {
  experiment <- checked(experiment, "sb_experiment", "an experiment")
  call_method("probabilities", experiment, list())
}

sb_profiles <- function(factors, n = 1000, forbidden = NULL, seed = NULL) {
  call_python("profiles", list(factors = factors, n = n, forbidden = forbidden, seed = seed))
}

sb_rake <- function(table, targets, base = NULL, bounds = NULL, recode = NULL) {
  call_python("rake", list(
    table = table, targets = targets, base = base, bounds = bounds, recode = recode
  ))
}

sb_random <- function() {
  call_python("Random", list())
}

sb_rate <- function(selector, level = 0.95) {
  selector <- checked(selector, "sb_selector", "a selector")
  call_method("rate", selector, list(level = level))
}

sb_read_outcomes <- function(path, id = NULL, complete = NULL, zone = NULL, day_first = NULL) {
  call_python("read_outcomes", list(
    path = path, id = id, complete = complete, zone = zone, day_first = day_first
  ))
}

sb_read_table <- function(source, name = "table") {
  call_python("read_table", list(source = source, name = name))
}

sb_read_targets <- function(
  path, age = NULL, variables = NULL, geography = NULL, recode = NULL, margins = FALSE
) {
  call_python("read_targets", list(
    path = path, age = age, variables = variables, geography = geography, recode = recode,
    margins = margins
  ))
}

sb_recommend <- function(experiment, goal = NULL) {
  experiment <- checked(experiment, "sb_experiment", "an experiment")
  call_method("recommend", experiment, list(goal = goal))
}

sb_record <- function(x, ...) {
  UseMethod("sb_record")
}

sb_record.sb_experiment <- function(
  x, outcomes, outcome = "outcome", id = NULL, batch = NULL, correct = FALSE, ...
) {
  refuse_dots("record", ...)
  call_method("record", x, list(
    outcomes = outcomes, outcome = outcome, id = id, batch = batch, correct = correct
  ))
}

sb_record.sb_selector <- function(x, findings, outcome = "outcome", correct = FALSE, ...) {
  refuse_dots("record", ...)
  call_method("record", x, list(findings = findings, outcome = outcome, correct = correct))
}

sb_record.sb_study <- function(
  x, outcomes, as_of = NULL, id = NULL, complete = NULL, zone = NULL, day_first = NULL, ...
) {
  refuse_dots("record", ...)
  call_method("record", x, list(
    outcomes = outcomes, as_of = as_of, id = id, complete = complete, zone = zone,
    day_first = day_first
  ))
}

sb_record.default <- function(x, ...) {
  call_default("sb_record", x, "an experiment, a selector or a study", ...)
}

sb_replay <- function(
  history, policies = NULL, outcome = "outcome", arrive = 1000, check = 20, features = NULL,
  interactions = NULL, categories = NULL, id = NULL, expert = NULL, batch = NULL, days = NULL,
  reps = 1, seed = NULL, threads = NULL, executor = NULL
) {
  call_python("replay", list(
    history = history, policies = policies, outcome = outcome, arrive = arrive, check = check,
    features = features, interactions = interactions, categories = categories, id = id,
    expert = expert, batch = batch, days = days, reps = reps, seed = seed, threads = threads,
    executor = executor
  ))
}

sb_report <- function(study, path, title = "Survey report", targets = NULL, bounds = NULL) {
  study <- checked(study, "sb_study", "a study")
  call_method("report", study, list(path = path, title = title, targets = targets, bounds = bounds))
}

sb_response_rates <- function(...) {
  UseMethod("sb_response_rates")
}

sb_response_rates.default <- function(statuses, e = NULL, ...) {
  refuse_dots("response_rates", ...)
  call_python("response_rates", list(statuses = statuses, e = e))
}

sb_response_rates.sb_study <- function(x, by = NULL, e = NULL, ...) {
  refuse_dots("response_rates", ...)
  call_method("response_rates", x, list(by = by, e = e))
}

sb_select <- function(selector, cases, n = 20, batch = NULL) {
  selector <- checked(selector, "sb_selector", "a selector")
  call_method("select", selector, list(cases = cases, n = n, batch = batch))
}

sb_select_lin_ucb <- function(alpha = 1, at = NULL, ridge = 1) {
  call_python("SelectLinUCB", list(alpha = alpha, at = at, ridge = ridge))
}

sb_selector_create <- function(
  path, features, id = "id", interactions = NULL, policy = NULL, seed = NULL,
  outcome_type = "yes_no", categories = NULL, random_share = 0
) {
  call_python("Selector.create", list(
    path = path, features = features, id = id, interactions = interactions, policy = policy,
    seed = seed, outcome_type = outcome_type, categories = categories, random_share = random_share
  ))
}

sb_selector_open <- function(path) {
  call_python("Selector.open", list(path = path))
}

sb_simulate <- function(
  design, policies, rates, reps = 1000, seed = NULL, frame = NULL, threads = NULL, executor = NULL,
  delay = NULL, wave_days = 7, recode = NULL
) {
  call_python("simulate", list(
    design = design, policies = policies, rates = rates, reps = reps, seed = seed, frame = frame,
    threads = threads, executor = executor, delay = delay, wave_days = wave_days, recode = recode
  ))
}

sb_simulate_experiment <- function(
  rates, budgets, policies = NULL, costs = NULL, batches = 10, delay = 0, sd = NULL,
  skewed = FALSE, control = NULL, control_share = NULL, floor = NULL, goal = "best", level = 0.95,
  reps = 1000, seed = NULL, threads = NULL, executor = NULL
) {
  call_python("simulate_experiment", list(
    rates = rates, budgets = budgets, policies = policies, costs = costs, batches = batches,
    delay = delay, sd = sd, skewed = skewed, control = control, control_share = control_share,
    floor = floor, goal = goal, level = level, reps = reps, seed = seed, threads = threads,
    executor = executor
  ))
}

sb_simulate_selection <- function(
  worlds = c("factorial", "covariates"),
  algorithms = c("full", "oracle", "select", "late_oracle", "sparse"),
  alphas = c(0.01, 0.1, 0.5, 1, 2), days = 150, arrive = 1000, check = 20, at = 500, reps = 5,
  seed = NULL, threads = NULL, executor = NULL
) {
  call_python("simulate_selection", list(
    worlds = worlds, algorithms = algorithms, alphas = alphas, days = days, arrive = arrive,
    check = check, at = at, reps = reps, seed = seed, threads = threads, executor = executor
  ))
}

sb_sparse_ucb <- function() {
  call_python("SparseUCB", list())
}

sb_status <- function(x, ...) {
  UseMethod("sb_status")
}

sb_status.sb_experiment <- function(x, ...) {
  refuse_dots("status", ...)
  call_method("status", x, list())
}

sb_status.sb_study <- function(x, ...) {
  refuse_dots("status", ...)
  call_method("status", x, list())
}

sb_status.default <- function(x, ...) {
  call_default("sb_status", x, "an experiment or a study", ...)
}

sb_stratified <- function(offer = NULL) {
  call_python("Stratified", list(offer = offer))
}

sb_study_create <- function(
  path, design, frame, id = "id", household = NULL, policy = NULL, seed = NULL, recode = NULL,
  rename = NULL
) {
  call_python("Study.create", list(
    path = path, design = design, frame = frame, id = id, household = household, policy = policy,
    seed = seed, recode = recode, rename = rename
  ))
}

sb_study_open <- function(path) {
  call_python("Study.open", list(path = path))
}

sb_summary <- function(x, ...) {
  UseMethod("sb_summary")
}

sb_summary.sb_experiment_simulation <- function(x, by_arm = FALSE, ...) {
  refuse_dots("summary", ...)
  call_method("summary", x, list(by_arm = by_arm))
}

sb_summary.sb_replay <- function(x, ...) {
  refuse_dots("summary", ...)
  call_method("summary", x, list())
}

sb_summary.sb_selection_simulation <- function(x, ...) {
  refuse_dots("summary", ...)
  call_method("summary", x, list())
}

sb_summary.sb_simulation <- function(x, ...) {
  refuse_dots("summary", ...)
  call_method("summary", x, list())
}

sb_summary.sb_sweep <- function(x, ...) {
  refuse_dots("summary", ...)
  call_method("summary", x, list())
}

sb_summary.default <- function(x, ...) {
  call_default("sb_summary", x, "one of the objects listed in ?sb_summary", ...)
}

sb_sweep <- function(
  designs, policies, rates, budgets = NULL, reps = 200, seed = NULL, frame = NULL, threads = NULL,
  executor = NULL, delay = NULL, wave_days = 7, recode = NULL
) {
  call_python("sweep", list(
    designs = designs, policies = policies, rates = rates, budgets = budgets, reps = reps,
    seed = seed, frame = frame, threads = threads, executor = executor, delay = delay,
    wave_days = wave_days, recode = recode
  ))
}

sb_targets <- function(spec, population = NULL) {
  call_python("Targets", list(spec = spec, population = population))
}

sb_targets_from_json <- function(text) {
  call_python("Targets.from_json", list(text = text))
}

sb_thompson <- function(prior = c(1, 1)) {
  call_python("Thompson", list(prior = prior))
}

sb_to_json <- function(x, ...) {
  UseMethod("sb_to_json")
}

sb_to_json.sb_budgeted_thompson <- function(x, ...) {
  refuse_dots("to_json", ...)
  call_method("to_json", x, list())
}

sb_to_json.sb_costs <- function(x, ...) {
  refuse_dots("to_json", ...)
  call_method("to_json", x, list())
}

sb_to_json.sb_design <- function(x, ...) {
  refuse_dots("to_json", ...)
  call_method("to_json", x, list())
}

sb_to_json.sb_epsilon_first <- function(x, ...) {
  refuse_dots("to_json", ...)
  call_method("to_json", x, list())
}

sb_to_json.sb_epsilon_greedy <- function(x, ...) {
  refuse_dots("to_json", ...)
  call_method("to_json", x, list())
}

sb_to_json.sb_exploration_sampling <- function(x, ...) {
  refuse_dots("to_json", ...)
  call_method("to_json", x, list())
}

sb_to_json.sb_greedy <- function(x, ...) {
  refuse_dots("to_json", ...)
  call_method("to_json", x, list())
}

sb_to_json.sb_kube <- function(x, ...) {
  refuse_dots("to_json", ...)
  call_method("to_json", x, list())
}

sb_to_json.sb_lin_ucb <- function(x, ...) {
  refuse_dots("to_json", ...)
  call_method("to_json", x, list())
}

sb_to_json.sb_normal_ucb <- function(x, ...) {
  refuse_dots("to_json", ...)
  call_method("to_json", x, list())
}

sb_to_json.sb_oracle <- function(x, ...) {
  refuse_dots("to_json", ...)
  call_method("to_json", x, list())
}

sb_to_json.sb_planner <- function(x, ...) {
  refuse_dots("to_json", ...)
  call_method("to_json", x, list())
}

sb_to_json.sb_random <- function(x, ...) {
  refuse_dots("to_json", ...)
  call_method("to_json", x, list())
}

sb_to_json.sb_select_lin_ucb <- function(x, ...) {
  refuse_dots("to_json", ...)
  call_method("to_json", x, list())
}

sb_to_json.sb_sparse_ucb <- function(x, ...) {
  refuse_dots("to_json", ...)
  call_method("to_json", x, list())
}

sb_to_json.sb_stratified <- function(x, ...) {
  refuse_dots("to_json", ...)
  call_method("to_json", x, list())
}

sb_to_json.sb_targets <- function(x, ...) {
  refuse_dots("to_json", ...)
  call_method("to_json", x, list())
}

sb_to_json.sb_thompson <- function(x, ...) {
  refuse_dots("to_json", ...)
  call_method("to_json", x, list())
}

sb_to_json.sb_top_two_thompson <- function(x, ...) {
  refuse_dots("to_json", ...)
  call_method("to_json", x, list())
}

sb_to_json.sb_ucb <- function(x, ...) {
  refuse_dots("to_json", ...)
  call_method("to_json", x, list())
}

sb_to_json.default <- function(x, ...) {
  call_default("sb_to_json", x, "a policy, costs, a design or targets", ...)
}

sb_top_two_thompson <- function(use_costs = TRUE) {
  call_python("TopTwoThompson", list(use_costs = use_costs))
}

sb_two_group_world <- function(pay = "prepaid", seed = NULL) {
  call_python("two_group_world", list(pay = pay, seed = seed))
}

sb_ucb <- function() {
  call_python("UCB", list())
}

sb_weights <- function(study, targets = NULL, bounds = NULL, recode = NULL) {
  study <- checked(study, "sb_study", "a study")
  call_method("weights", study, list(targets = targets, bounds = bounds, recode = recode))
}

sb_write_list <- function(table, path, layout = "mail", id = NULL, email = NULL, columns = NULL) {
  invisible(call_python("write_list", list(
    table = table, path = path, layout = layout, id = id, email = email, columns = columns
  )))
}
