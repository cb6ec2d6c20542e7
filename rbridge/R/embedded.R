# For the rpy2 bridge, which sources these files into an R that Python started.

# Attached under the package's name, so that library(surveybandit) in a script finds it already there.
attach_embedded <- function(wrappers, folder, transport) {
  options(surveybandit.transport = transport, surveybandit.run = run_embedded)
  namespace <- parseNamespaceFile(basename(folder), dirname(folder))
  for (row in seq_len(nrow(namespace$S3methods))) {
    method <- namespace$S3methods[row, 1:2]
    registerS3method(method[1], method[2], wrappers[[paste(method, collapse = ".")]], wrappers)
  }
  do.call("attach", list(mget(namespace$exports, wrappers), name = "package:surveybandit"))
  NULL
}

run_embedded <- function(message) {
  request <- unserialize(message)
  list2env(request$values, globalenv())
  reply <- list(value = NULL, error = NULL, input_error = FALSE, warnings = list())
  value <- tryCatch(
    withCallingHandlers(
      source(exprs = parse(text = request$code, encoding = "UTF-8"), print.eval = request$echo)$value,
      warning = function(found) {
        if (request$echo) return()
        reply$warnings <<- c(reply$warnings, conditionMessage(found))
        tryInvokeRestart("muffleWarning")
      }
    ),
    error = function(failure) {
      reply$error <<- conditionMessage(failure)
      reply$input_error <<- inherits(failure, "sb_input_error")
      NULL
    }
  )
  reply$converted <- request$convert && is_plain(value)
  if (reply$converted) reply["value"] <- list(value)
  slots <- new.env()
  list(as_bytes(wire_value(reply, "The result", slots)), value, answerer(slots))
}

is_plain <- function(x) {
  if (is.null(x) || inherits(x, "sb_object")) return(TRUE)
  if (is.data.frame(x)) return(all(vapply(x, function(column) is_plain(column) && NCOL(column) == 1, NA)))
  if (is.list(x)) {
    return(!is.object(x) && (is.null(names(x)) || has_distinct_names(x)) && all(vapply(x, is_plain, NA)))
  }
  known <- c("factor", "Date", "POSIXct", "difftime", "integer64", "haven_labelled", "table", "AsIs")
  typeof(x) %in% c("logical", "integer", "double", "character") && (!is.object(x) || inherits(x, known))
}
