reloaded <- function(x) {
  file <- tempfile()
  saveRDS(x, file)
  readRDS(file)
}

test_that("a saved study in memory is a copy that carries on by itself", {
  study <- fielded_study()
  copy <- reloaded(study)
  second <- sb_invite(study, 2, date = "2027-03-08")
  expect_identical(sb_status(copy)$waves_sent, 1L)
  expect_identical(sb_invite(copy, 2, date = "2027-03-08"), second)
  sb_extend(copy, budget = 5000)
  expect_identical(c(study$design$budget, copy$design$budget), c(4000, 5000))
})

test_that("declarations and results survive saving, and are not edited by accident", {
  design <- small_design()
  sim <- sb_simulate(design, sb_thompson(), c(0.1, 0.2), reps = 3, seed = 1)
  expect_identical(sb_simulate(reloaded(design), reloaded(sb_thompson()), c(0.1, 0.2), reps = 3, seed = 1), sim)
  expect_identical(summary(reloaded(sim)), sb_summary(sim))
  expect_error(design$budget <- 1, "cannot be edited")
})

test_that("set.seed gives the seed, and an existing file keeps its own", {
  draw <- function(seed) {
    set.seed(seed)
    sb_invite(small_study(seed = NULL), 1)$id
  }
  expect_identical(draw(1), draw(1))
  expect_false(identical(draw(1), draw(2)))
  file <- tempfile()
  expect_identical(small_study(file, NULL)$seed, small_study(file, NULL)$seed)
  expect_error(small_study(file, 5), "different seed")
})

test_that("an R function makes a new world for each replicate, and leaves R's generator alone", {
  design <- sb_design(sb_costs(contact = 1), pulls = 100)
  run <- function(rates) sb_simulate(design, sb_random(), rates, reps = 30, seed = 1)$runs$completes
  set.seed(1)
  before <- .Random.seed
  completes <- run(function() rbinom(1, 1, 0.5))
  expect_identical(.Random.seed, before)
  expect_setequal(completes, c(0, 100))
  expect_identical(run(function() rbinom(1, 1, 0.5)), completes)
  expect_error(run(function() stop("my own error")), "my own error")
})

test_that("errors and warnings are R's own, in R's spelling", {
  error <- expect_error(sb_design(5), "sb_costs(promised = c(0, 5))", fixed = TRUE, class = "sb_input_error")
  expect_identical(conditionCall(error), quote(sb_design(5)))
  study <- fielded_study()
  stranger <- data.frame(id = "None", status = "complete")
  expect_warning(receipt <- sb_record(study, stranger, "2027-03-09"), "'None'", class = "sb_warning")
  expect_output(print(receipt), "Never invited, so not counted: 'None'")
  expect_identical((receipt |> sb_status())$completes, sb_status(study)$completes)
  expect_identical(receipt |> sb_response_rates(), sb_response_rates(study))
  expect_error(sb_simulate(small_design(), sb_kube, 0.1), "brackets")
  expect_error(sb_record(study, stranger, asof = 1), "no argument asof")
  expect_error(sb_status(small_frame()), "must be an experiment or a study")
  expect_error(sb_invite(small_design(), 1), "must be a study")
})

test_that("plots go to the device, or to a file", {
  study <- fielded_study()
  drawn <- tempfile(fileext = ".pdf")
  grDevices::pdf(drawn)
  plot(study, "spending")
  grDevices::dev.off()
  expect_length(grepRaw("/Subtype /Image", readBin(drawn, "raw", 1e7), fixed = TRUE), 1)
  saved <- tempfile(fileext = ".png")
  sb_plot(study, "spending", path = saved)
  expect_identical(readBin(saved, "raw", 4)[2:4], charToRaw("PNG"))
})

test_that("forked workers agree with their parent", {
  skip_on_os("windows")
  study <- fielded_study()
  work <- function(seed) {
    list(sb_simulate(small_design(), sb_thompson(), c(0.1, 0.2), 20, seed)$runs, sb_estimate(study, "income"))
  }
  expected <- lapply(1:2, work)
  expect_identical(parallel::mclapply(1:2, work, mc.cores = 2), expected)
})

test_that("the survey package repeats a study's estimates and standard errors", {
  skip_if_not_installed("survey")
  study <- fielded_study()
  regions <- list(region = c(a = 0.1, b = 0.3, c = 0.3, d = 0.3, e = 0))
  tight <- c(0, 0.99 * max(sb_weights(study)$weight))
  for (options in list(list(), list(bounds = tight), list(targets = regions))) {
    quietly <- function(fun, ...) suppressWarnings(do.call(fun, c(list(study, ...), options)))
    design <- quietly(sb_as_svydesign)
    theirs <- survey::svyby(~income, ~sex, design, survey::svymean, na.rm = TRUE)
    ours <- quietly(sb_estimate, "income", by = ~sex)
    expect_equal(ours$estimate, theirs$income, tolerance = 1e-8)
    expect_equal(ours$std_error, theirs$se, tolerance = 1e-8)
  }
})
