small_design <- function() {
  targets <- list(sex = c(female = 0.5, male = 0.5), age = c(young = 0.4, old = 0.6))
  sb_design(sb_costs(promised = c(2, 5), contact = 1), budget = 4000, targets = targets, waves = 3)
}

small_frame <- function() {
  data.frame(id = 1:3000, sex = c("female", "female", "male"), age = c("young", "old"), region = letters[1:5])
}

small_study <- function(path = NULL, seed = 1) sb_study_create(path, small_design(), small_frame(), seed = seed)

fielded_study <- function() {
  study <- small_study()
  wave <- sb_invite(study, 1, date = "2027-03-01")
  set.seed(1)
  answered <- wave[runif(nrow(wave)) < ifelse(wave$sex == "male", 0.3, 0.7), ]
  income <- as.character(round(rnorm(nrow(answered), 50 + 10 * (answered$age == "old"), 10)))
  sb_record(study, data.frame(id = answered$id, status = "complete", income = replace(income, 1:3, NA)), "2027-03-08")
  study
}

awkward_table <- function() {
  table <- data.frame(
    whole = c(1L, NA, -2147483647L), number = c(pi, NA, -Inf), flag = c(TRUE, NA, FALSE),
    text = c("NA", NA, "Jos\u00e9 \u4e2d \U0001F600"), blank = c("", " a ", NA), big = c(2^31 + 1, NA, 2^53 - 1),
    group = factor(c("b", NA, "NA"), c("b", "unused", "NA")), rank = ordered(c("low", "high", NA), c("low", "high")),
    day = as.Date(c("2027-03-01", NA, "1931-12-31")),
    time = as.POSIXct(c("2027-03-14 03:30:00", NA, "1960-01-01 00:00:01"), "America/Chicago"),
    wait = as.difftime(c(1.5, NA, 0), units = "days"),
    no_text = NA_character_, no_whole = NA_integer_, no_number = NA_real_, no_flag = NA
  )
  names(table)[5] <- "a\u00f1o y mes"
  table
}
