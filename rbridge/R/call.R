# Every wrapper calls Python through call_python(), and so through one transport: reticulate, or rpy2's.

call_python <- function(target, arguments, call = sys.call(-1)) {
  force(call)
  slots <- new.env()
  labels <- names(arguments)
  for (i in seq_along(arguments)) arguments[i] <- list(tidy_argument(arguments[[i]], labels[i]))
  # The seed is drawn even if a file already has one, so that a script's later draws are the same when it is rerun.
  seed <- if ("seed" %in% labels && is.null(arguments[["seed"]])) sample.int(.Machine$integer.max, 1)
  pixels <- if (target == ".plot" && is.null(arguments[["path"]])) device_pixels()
  request <- wire_list(list(target = target, arguments = NULL, seed = seed, pixels = pixels), "", slots)
  request[[3]][[2]] <- wire_list(arguments, "", slots)

  transport <- getOption("surveybandit.transport", reticulate_transport)
  # The user's function is run under seeds of its own, which must not disturb the script's later draws.
  if (any(vapply(slots$held, is.function, NA))) {
    generator <- globalenv()$.Random.seed
    on.exit(if (is.null(generator)) set.seed(NULL) else list2env(list(.Random.seed = generator), globalenv()))
  }
  reply <- unserialize(transport(as_bytes(request), answerer(slots)))
  for (added in reply$ledgers) {
    ledger <- slots$held[[added$slot]]
    list2env(list(entries = c(ledger$entries, added$entries), digest = added$digest), ledger)
  }
  for (text in reply$warnings) warning(warningCondition(text, class = "sb_warning", call = call))
  if (!is.null(slots$failure)) stop(slots$failure)
  if (!is.null(reply$error)) raise(reply$error, call)
  if (!is.null(reply$image)) draw(reply$image)
  reply$value
}

call_method <- function(method, x, arguments) {
  call <- sys.call(-1)
  call[[1]] <- as.name(paste0("sb_", method))
  value <- call_python(paste0(".", method), c(list(self = x), arguments), call)
  # A call that only changes its object returns that object, and a receipt carries it, so that a pipe can go on.
  if (is.null(value)) return(invisible(x))
  if (inherits(value, "sb_receipt")) attr(value, "job") <- x
  value
}

# An S3 method must have dots, in which a misspelt argument would otherwise vanish.
refuse_dots <- function(method, ...) {
  if (...length()) {
    unused <- c(setdiff(...names(), c("", NA)), "in that position")[1]
    known <- setdiff(names(formals(sys.function(-1))), "...")
    input_error("sb_", method, "() has no argument ", unused, " here. It takes: ", toString(known), ".")
  }
}

call_default <- function(generic, x, kinds, ...) {
  if (!inherits(x, "sb_receipt")) refuse_class(x, kinds)
  get(generic)(attr(x, "job"), ...)
}

checked <- function(x, class, kinds) {
  if (inherits(x, "sb_receipt")) x <- attr(x, "job")
  if (!inherits(x, class)) refuse_class(x, kinds)
  x
}

refuse_class <- function(x, kinds) {
  input_error("The first argument must be ", kinds, "; found an object of class ", class(x)[1], ".")
}

describe <- function(x) sub("^sb_", "", class(x)[1])

tidy_argument <- function(x, name) {
  if (!is.atomic(x) || is.null(x)) return(x)
  single <- length(x) == 1 && !name %in% c("promised", "prepaid", "rates", "costs", "statuses", "complete", "rename")
  if (single || name %in% nameless_arguments || (name == "statuses" && !is.numeric(x))) names(x) <- NULL
  # On Windows, R and Python disagree about where ~ is.
  if (single && is.character(x) && isTRUE(startsWith(x, "~/"))) path.expand(x) else x
}

as_bytes <- function(x) serialize(x, NULL, xdr = FALSE, version = 2)

# Answers Python during a call: with a ledger that it no longer has open, or with the value of the user's function.
answerer <- function(slots) {
  function(message) {
    question <- unserialize(message)
    held <- slots$held[[question$slot]]
    as_bytes(tryCatch(
      list(if (is.function(held)) wire_value(evaluate(held, question), "The result", slots) else held$entries),
      error = function(failure) {
        slots$failure <- failure
        NULL
      }
    ))
  }
}

evaluate <- function(fun, question) {
  if (is.null(question$seed)) return(unname(fun(question$value)))
  set.seed(question$seed)
  if (length(formals(fun))) fun(question$seed) else fun()
}

raise <- function(error, call) {
  classes <- if (error$class == "interrupt") "interrupt" else c(error$class, "sb_error", "error")
  fields <- list(message = error$message, call = call, traceback = error$traceback)
  stop(structure(fields, class = c(classes, "condition")))
}

input_error <- function(...) {
  stop(errorCondition(paste(c(...), collapse = ""), class = c("sb_input_error", "sb_error")))
}

# Screens can be resized and PDFs enlarged, so only bitmap files are matched pixel for pixel.
device_pixels <- function() {
  pixels <- grDevices::dev.size("px")
  if (grepl("png|jpeg|bmp|tiff", names(grDevices::dev.cur()))) pixels else 3 * pixels
}

draw <- function(image) {
  before <- graphics::par(mar = rep(0, 4))
  on.exit(graphics::par(before))
  graphics::plot.new()
  graphics::plot.window(c(0, ncol(image)), c(0, nrow(image)), xaxs = "i", yaxs = "i", asp = 1)
  graphics::rasterImage(image, 0, 0, ncol(image), nrow(image))
}
