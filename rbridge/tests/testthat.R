library(testthat)
library(surveybandit)

test_check("surveybandit")
