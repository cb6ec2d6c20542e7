library(surveybandit)
set.seed(1)

census <- data.frame(
  age = rep(c("18-39", "40-59", "60+"), each = 2), sex = c("female", "male"),
  count = c(41200, 42100, 36800, 35500, 33900, 28400)
)
write.csv(census, "county.csv", row.names = FALSE)
targets <- sb_read_targets("county.csv")

frame <- data.frame(
  voter_id = sprintf("V%05d", 1:30000), age = sample(18:85, 30000, TRUE), sex = sample(c("F", "M"), 30000, TRUE)
)
design <- sb_design(sb_costs(promised = c(0, 2, 5, 10), contact = 0.85), budget = 12000, targets = targets, waves = 4)
study <- sb_study_create(
  "poll.db", design, frame, id = "voter_id", recode = list(sex = c(F = "female", M = "male")), seed = 1
)

wave <- sb_invite(study, 1, date = "2027-03-01")
head(wave, 3)
sb_write_list(wave, "wave-1.csv", id = "voter_id")

respond <- function(wave) {
  young <- wave$age < 40
  answers <- runif(nrow(wave)) < ifelse(young, 0.015 + 0.008 * wave$promised, 0.08 + 0.002 * wave$promised)
  approve <- rbinom(nrow(wave), 1, ifelse(young, 0.65, 0.40))
  data.frame(id = wave$voter_id, status = "complete", approve)[answers, ]
}
for (number in 1:4) {
  sent <- as.Date("2027-03-01") + 28 * (number - 1)
  wave <- sb_invite(study, number, date = sent)
  sb_record(study, respond(wave), as_of = sent + 28)
}
sb_status(study)
plot(study)

owed <- sb_payments(study)
sb_write_list(owed, "payments.csv")

sb_estimate(study, "approve")
sb_estimate(study, "approve", by = "age")
sb_response_rates(study)
page <- sb_report(study, "report.html")

calibrated <- sb_as_svydesign(study)
survey::svymean(~approve, calibrated)
coef(summary(survey::svyglm(approve ~ age, calibrated)))
