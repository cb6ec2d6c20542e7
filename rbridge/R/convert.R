# R values as plain lists of vectors without attributes, which surveybandit/r/objects.py reads.

# Arguments that are sequences or single values, so that names left by sapply() or quantile() mean nothing.
nameless_arguments <- c(
  "age", "amount", "answers", "arm", "arms", "as_of", "batch", "bounds", "budgets", "by", "categories", "columns",
  "control", "date", "features", "geography", "household", "ids", "labels", "outcome", "prior", "successes", "trials"
)

# `slots` collects the functions and ledgers that Python may ask for during the call.
wire_value <- function(x, name, slots) {
  if (is.null(x)) return(NULL)
  if (inherits(x, "sb_object")) return(wire_object(x, name, slots))
  if (is.function(x)) return(list("function", add_slot(slots, x)))
  if (inherits(x, "formula")) x <- all.vars(x)
  if (inherits(x, "POSIXlt")) x <- as.POSIXct(x)
  if (is.array(x)) x <- flatten_array(x)
  if (is.data.frame(x)) return(wire_table(x, name))
  if (is.list(x)) return(wire_list(x, name, slots))
  labels <- if (has_distinct_names(x)) wire_text(names(x), name)
  list("vector", labels, wire_column(x, name), inherits(x, "AsIs"))
}

has_distinct_names <- function(x) {
  labels <- names(x)
  !is.null(labels) && !anyNA(labels) && !anyDuplicated(labels) && (all(nzchar(labels)) || is.character(x))
}

wire_list <- function(x, name, slots) {
  labels <- names(x)
  if (anyDuplicated(labels) || anyNA(labels) || (!all(nzchar(labels)) && name != "recode")) {
    input_error(name, " has a missing or repeated name. Give each element a name of its own, or name none.")
  }
  items <- lapply(seq_along(x), function(i) wire_value(x[[i]], if (nzchar(name)) name else labels[i], slots))
  list("list", if (!is.null(labels)) wire_text(labels, name), items)
}

wire_object <- function(x, name, slots) {
  kind <- attr(x, "python")
  if (inherits(x, "sb_declaration")) return(list("declaration", kind, attr(x, "json")))
  if (inherits(x, "sb_result")) return(list("result", kind, wire_list(unclass(x), name, slots)))
  ledger <- attr(x, "ledger")
  if (is.null(ledger)) return(list("file", kind, x$path))
  list("memory", kind, ledger$token, ledger$digest, add_slot(slots, ledger))
}

add_slot <- function(slots, x) {
  slots$held <- c(slots$held, x)
  length(slots$held)
}

flatten_array <- function(x) {
  if (length(dim(x)) == 1) return(structure(as.vector(x), names = names(x)))
  if (is.table(x)) return(as.data.frame(x, responseName = "count", stringsAsFactors = FALSE))
  if (!is.null(colnames(x))) return(as.data.frame(x))
  if (ncol(x) == 1) as.vector(x) else lapply(seq_len(nrow(x)), function(row) x[row, ])
}

wire_table <- function(x, name) {
  labels <- names(x)
  columns <- lapply(seq_along(labels), function(i) {
    wire_column(.subset2(x, i), sprintf("The column '%s' of %s", labels[i], name))
  })
  list("table", nrow(x), wire_text(labels, name), columns)
}

wire_column <- function(x, name) {
  if (inherits(x, "POSIXlt")) x <- as.POSIXct(x)
  if (!is.atomic(x) || is.complex(x) || is.raw(x) || NCOL(x) > 1) {
    input_error(name, " must hold numbers, text, dates or logical values, one a row. Convert it, or drop it.")
  }
  if (is.object(x)) {
    if (inherits(x, "haven_labelled")) x <- apply_labels(x)
    if (is.factor(x)) {
      if (anyNA(levels(x))) x <- factor(x, levels(x), exclude = NA)
      return(list(if (is.ordered(x)) "ordered" else "factor", as.integer(x), wire_text(levels(x), name)))
    }
    if (inherits(x, "Date")) return(list("Date", as.integer(floor(unclass(x)))))
    if (inherits(x, "POSIXct")) return(list("POSIXct", as.double(x), zone_of(x)))
    if (inherits(x, "difftime")) return(list("difftime", as.double(x, units = "secs")))
    if (inherits(x, "integer64")) return(list("integer64", bare(x)))
  }
  x <- bare(x)
  if (is.character(x)) list("character", wire_text(x, name), which(is.na(x))) else list(typeof(x), x)
}

bare <- function(x) {
  if (!is.null(attributes(x))) attributes(x) <- NULL
  x
}

# As when Python reads a Stata or SPSS file: labels replace their codes, and a user-defined missing code is missing.
apply_labels <- function(x) {
  codes <- bare(x)
  labels <- attr(x, "labels")
  range <- attr(x, "na_range")
  codes[codes %in% attr(x, "na_values")] <- NA
  if (!is.null(range)) codes[which(codes >= range[1] & codes <= range[2])] <- NA
  present <- sort(unique(codes))
  labelled <- match(present, labels)
  if (all(is.na(labelled))) return(codes)
  plain <- vapply(present, format, "", scientific = FALSE, digits = 15)
  factor(codes, present, ifelse(is.na(labelled), plain, names(labels)[labelled]))
}

zone_of <- function(x) {
  zones <- c(attr(x, "tzone")[1], Sys.getenv("TZ"))
  zone <- if (any(nzchar(zones))) zones[nzchar(zones)][1] else suppressWarnings(Sys.timezone())
  if (is.na(zone)) "UTC" else bare(zone)
}

wire_text <- function(x, name) {
  x <- as.character(x)
  if (!l10n_info()[["UTF-8"]] && Sys.getlocale("LC_CTYPE") %in% c("C", "POSIX")) {
    Encoding(x[Encoding(x) == "unknown"]) <- "UTF-8" # the C locale would spell out each accent's bytes
  }
  if (!all(validEnc(x))) {
    input_error(
      name, " has text in an unknown encoding, first in row ", which(!validEnc(x))[1],
      ". Read the file again with its encoding, as in read.csv(file, fileEncoding = \"latin1\")."
    )
  }
  writeBin(enc2utf8(x), raw(), useBytes = TRUE)
}
