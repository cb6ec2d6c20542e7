format.sb_object <- function(x, ...) {
  strsplit(call_python("printed", list(value = x)), "\n", fixed = TRUE)[[1]]
}

print.sb_object <- function(x, ...) {
  writeLines(format(x))
  invisible(x)
}

summary.sb_object <- function(object, ...) {
  if (has_method("sb_summary", object)) return(sb_summary(object, ...))
  if (has_method("sb_status", object)) return(sb_status(object, ...))
  if (inherits(object, "sb_selector")) sb_coefficients(object, ...) else object
}

has_method <- function(generic, x) {
  exists(paste0(generic, ".", class(x)[1]), environment(has_method), inherits = FALSE)
}

plot.sb_object <- function(x, ...) sb_plot(x, ...)

sb_response_rates.sb_receipt <- function(x, ...) sb_response_rates(attr(x, "job"), ...)

# A job's other attributes, such as a study's design, can change, and so are read when asked for.
`$.sb_job` <- function(x, name) x[[name]]

`[[.sb_job` <- function(x, i, ...) {
  if (!is.character(i) || i %in% names(x)) .subset2(x, i) else call_python("attribute", list(x = x, name = i))
}

`$<-.sb_declaration` <- function(x, name, value) refuse_change(x)

`[[<-.sb_declaration` <- function(x, i, value) refuse_change(x)

`[<-.sb_declaration` <- function(x, i, value) refuse_change(x)

`$<-.sb_job` <- `$<-.sb_declaration`

refuse_change <- function(x) {
  input_error("This ", describe(x), " object was checked when it was made, and cannot be edited. Make a new one.")
}
