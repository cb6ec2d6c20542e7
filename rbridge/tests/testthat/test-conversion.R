test_that("every type crosses both ways, at any number of rows", {
  for (rows in list(1:3, integer(), 1, 2, rep(1:3, 200))) {
    table <- awkward_table()[rows, ]
    rownames(table) <- NULL
    expect_identical(sb_read_table(table), table)
  }
})

test_that("a frame's columns come back from a study's file intact", {
  frame <- cbind(id = 2^31 + 1:3, awkward_table())
  file <- tempfile()
  sb_study_create(file, sb_design(sb_costs(1), 1000, waves = 1), frame)
  wave <- sb_invite(sb_study_open(file), 1)
  wave <- wave[order(wave$id), ]
  expect_identical(wave$id, c("2147483649", "2147483650", "2147483651"))
  expect_identical(as.list(wave[names(frame)[-1]]), as.list(frame[-1]))
})

test_that("text in other encodings is translated, or refused", {
  latin <- iconv("Jos\u00e9", "UTF-8", "latin1")
  expect_identical(sb_read_table(data.frame(name = latin))$name, "Jos\u00e9")
  Encoding(latin) <- "UTF-8"
  expect_error(sb_read_table(data.frame(name = c("a", latin))), "'name'.*row 2", class = "sb_input_error")
})

test_that("tibbles, labelled columns and 64-bit ids are understood", {
  skip_if_not_installed("haven")
  skip_if_not_installed("bit64")
  ids <- bit64::as.integer64(c("9007199254740993", "2", "3"))
  sex <- haven::labelled_spss(c(2, 9, 1), c(male = 1, female = 2, refused = 9), na_values = 9)
  back <- sb_read_table(tibble::tibble(id = ids, sex = sex, age = haven::labelled(c(30, 40, 50), c(none = 99))))
  labels <- factor(c("female", NA, "male"), c("male", "female"))
  expect_identical(back, data.frame(id = ids, sex = labels, age = c(30, 40, 50)))
  expect_identical(sb_assign(sb_experiment_create(NULL, c("A", "B")), ids)$id, as.character(ids))
  study <- sb_study_create(NULL, sb_design(sb_costs(1), 1000, waves = 1), data.frame(id = ids))
  expect_setequal(sb_invite(study, 1)$id, as.character(ids))
})

test_that("dates and times mean the same instant in Python", {
  study <- small_study()
  wave <- sb_invite(study, 1, date = as.Date("2027-03-01"))
  noon <- as.POSIXct("2027-03-05 12:00", "America/Chicago")
  outcomes <- data.frame(id = wave$id[1:2], status = factor("complete"), date = as.Date(c("2027-03-02", NA)))
  expect_equal(as.numeric(sb_record(study, outcomes, as_of = noon)$as_of), as.numeric(noon))
  rows <- sb_invitations(study)
  expect_identical(as.Date(c(rows$sent[1], rows$date[1])), as.Date(c("2027-03-01", "2027-03-02")))
})

test_that("names count where they label values, and are dropped where they do not", {
  expect_identical(sb_costs(c(low = 1, high = 5))$labels, c("low", "high"))
  expect_identical(sb_design(sb_costs(1), c(total = 100))$budget, 100)
  expect_equal(sb_response_rates(table(c("complete", "refused", "refused", "unknown")))[["RR1"]], 0.25)
  expect_identical(sb_assign(sb_experiment_create(NULL, c("A", "B")), c(a = "x", b = "y"))$id, c("x", "y"))
  renamed <- sb_study_create(NULL, sb_design(sb_costs(1), waves = 1), data.frame(voter = 1), rename = c(voter = "id"))
  expect_identical(sb_invite(renamed, 1)$id, "1")
  expect_identical(sb_costs_from_json(sb_to_json(sb_costs(5)))$labels, "$5")
  expect_error(sb_read_table(data.frame(a = I(list(1, 2)))), "column 'a'", class = "sb_input_error")
})
