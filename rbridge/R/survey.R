sb_as_svydesign <- function(study, targets = NULL, bounds = NULL, recode = NULL) {
  if (!requireNamespace("survey", quietly = TRUE) || !nzchar(system.file(package = "MASS"))) {
    setup_error("sb_as_svydesign() needs two more packages. Run: install.packages(c(\"survey\", \"MASS\"))")
  }
  study <- checked(study, "sb_study", "a study")
  parts <- call_python("svydesign", list(study = study, targets = targets, bounds = bounds, recode = recode))

  # survey divides by the weights, so people outside the targets get a negligible one in place of zero.
  base <- pmax(parts$base, 1e-14)
  ratio <- pmax(parts$weights, 1e-14) / base
  margins <- do.call(cbind, lapply(parts$codes, function(codes) outer(codes, unique(codes), "==") + 0))
  independent <- qr(margins)
  margins <- margins[, independent$pivot[seq_len(independent$rank)], drop = FALSE]
  colnames(margins) <- seq_len(ncol(margins))

  # The weights are already solved. Handing survey the solution keeps their bounds, and records the calibration.
  solved <- survey::make.calfun(function(u, bounds) ratio - 1, function(u, bounds) rep(1, length(u)), "surveybandit")
  design <- survey::svydesign(ids = ~1, weights = base, data = data.frame(margin = I(margins)))
  totals <- unname(colSums(margins * base * ratio))
  design <- survey::calibrate(design, ~ margin - 1, totals, calfun = solved)
  design$variables <- parts$table
  design$call <- quote(sb_as_svydesign(study))
  design
}
