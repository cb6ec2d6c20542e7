library(surveybandit)
set.seed(1)

claims <- data.frame(
  id = 1:6000, day = rep(1:20, each = 300), amount = round(rlnorm(6000, 7)),
  channel = sample(c("agent", "phone", "online"), 6000, TRUE), region = sample(LETTERS[1:8], 6000, TRUE)
)
claims$fraud <- rbinom(6000, 1, plogis(-3.5 + 1.5 * (claims$channel == "online") + 0.8 * (log(claims$amount) - 7)))
features <- c("amount", "channel", "region")

backtest <- sb_replay(claims, outcome = "fraud", features = features, arrive = 300, check = 20, seed = 1)
backtest
plot(backtest)

selector <- sb_selector_create("claims.db", features, random_share = 0.25, seed = 1)
for (today in 1:20) {
  picks <- sb_select(selector, claims[claims$day == today, c("id", features)], n = 20, batch = today)
  sb_record(selector, claims[claims$id %in% picks$id, c("id", "fraud")], outcome = "fraud")
}
head(picks, 3)
head(sb_coefficients(selector), 5)
sb_rate(selector)
mean(claims$fraud)

factors <- list(
  job = c("teacher", "lawyer", "farmer", "veteran"), age = c("35", "50", "75"),
  experience = c("none", "mayor", "senator"), home = c("local", "newcomer")
)
forbidden <- list(list(age = "35", experience = "senator"))
conjoint <- sb_selector_create(NULL, names(factors), categories = "age", interactions = FALSE, seed = 1)
for (batch in 1:30) {
  shown <- sb_select(conjoint, sb_profiles(factors, 60, forbidden, seed = batch), n = 30, batch = batch)
  appeal <- with(shown, -1 + (job == "teacher") - (age == "75") + (experience == "mayor") + 0.7 * (home == "local"))
  sb_record(conjoint, data.frame(id = shown$id, outcome = rbinom(30, 1, plogis(appeal))))
}
sb_best_profile(conjoint, factors, forbidden)
plot(conjoint, "coefficients")
