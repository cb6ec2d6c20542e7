# Finding Python, or making one, at the first call. Loading the package starts nothing.

session <- new.env()

.onLoad <- function(libname, pkgname) {
  if (is.null(getOption("surveybandit.transport")) && has_py_require()) {
    py_require <- getExportedValue("reticulate", "py_require")
    # A Python that is already running may refuse; the first call then says what it lacks.
    try(py_require(python_requirements, python_version = paste0(">=", oldest_python)), silent = TRUE)
  }
}

has_py_require <- function() "py_require" %in% getNamespaceExports("reticulate")

installed_file <- function(...) system.file(..., package = "surveybandit")

reticulate_transport <- function(request, answer) {
  if (is.null(session$entry)) session$entry <- start_python()
  session$entry(request, answer)
}

start_python <- function() {
  if (!reticulate::py_available() && !nzchar(Sys.getenv("RETICULATE_PYTHON"))) without_poetry(choose_python())
  python <- tryCatch(without_poetry(reticulate::py_config()$python), error = function(failure) {
    setup_error("Python could not be started: ", conditionMessage(failure), "\n", fresh_python_advice())
  })
  checker <- reticulate::import_from_path("surveybandit_check", installed_file("python"))
  lacking <- unlist(checker$lacking(oldest_python, as.list(python_requirements)))
  if (length(lacking)) {
    setup_error("The Python at ", python, " lacks ", toString(lacking), ".\n", install_advice(python, lacking))
  }
  import_package(python)
  reticulate::import("surveybandit.r.entry")$call
}

# Older versions of reticulate take any folder with a pyproject.toml for a Poetry project, and warn.
without_poetry <- function(code) {
  withCallingHandlers(code, warning = function(found) {
    if (grepl("Poetry", conditionMessage(found), fixed = TRUE)) invokeRestart("muffleWarning")
  })
}

# A checkout without symbolic links, as on Windows, has no Python code inside; an installed copy then stands in.
import_package <- function(python) {
  ours <- as.character(utils::packageVersion("surveybandit"))
  module <- if (nzchar(installed_file("python", "surveybandit", "__init__.py"))) {
    reticulate::import_from_path("surveybandit", installed_file("python"))
  } else if (reticulate::py_module_available("surveybandit")) {
    reticulate::import("surveybandit")
  }
  if (is.null(module) || !reticulate::py_has_attr(module, "__version__") || module$`__version__` != ours) {
    setup_error(
      "Version ", ours, " of the Python package surveybandit is missing (git made no symbolic links).\n",
      "In a terminal, in your clone of surveybandit, run:\n  ", shQuote(python), " -m pip install .\n",
      "Then restart R. Installing the built surveybandit_", ours, ".tar.gz works too."
    )
  }
}

# Only ever a hint to reticulate, so that the user's own use_python() or use_virtualenv() wins.
choose_python <- function() {
  active <- Sys.getenv(c("VIRTUAL_ENV", "CONDA_PREFIX"))
  candidates <- c(python_in(c(active[nzchar(active)], own_environment())), Sys.which(c("python3", "python")))
  python <- Find(is_ready, unique(candidates))
  if (is.null(python)) {
    discovered <- tryCatch(reticulate::py_discover_config()$python, error = function(failure) NULL)
    if (length(discovered) && is_ready(discovered)) return(invisible())
    # Since version 1.41, where reticulate finds nothing it builds an environment from what py_require() declared.
    managed <- !length(discovered) && has_py_require()
    if (managed && !inherits(try(reticulate::py_config(), silent = TRUE), "try-error")) return(invisible())
    python <- make_environment(c(candidates, discovered, Sys.which(paste0("python3.", 11:20))))
  }
  reticulate::use_python(python, required = FALSE)
}

own_environment <- function() file.path(tools::R_user_dir("surveybandit", "cache"), "python")

python_in <- function(folder) {
  file.path(folder, if (.Platform$OS.type == "windows") "Scripts/python.exe" else "bin/python")
}

is_ready <- function(python, packages = python_requirements) {
  command <- c(python, installed_file("python", "surveybandit_check.py"), oldest_python, packages)
  file.exists(python) && is.null(attr(run_python(command), "status"))
}

# Debian's R puts the system's libraries first, which makes any other Python load the system's libpython and lose SSL.
run_python <- function(command) {
  folders <- strsplit(Sys.getenv("LD_LIBRARY_PATH"), ":", fixed = TRUE)[[1]]
  kept <- paste(folders[!grepl("^/usr/lib/[^/]+-linux-gnu$", folders)], collapse = ":")
  variables <- if (length(folders) && .Platform$OS.type == "unix") paste0("LD_LIBRARY_PATH=", shQuote(kept))
  tryCatch(
    suppressWarnings(system2(command[1], shQuote(command[-1]), stdout = TRUE, stderr = TRUE, env = variables)),
    error = function(failure) structure(conditionMessage(failure), status = 127)
  )
}

make_environment <- function(candidates) {
  base <- Find(function(python) is_ready(python, character()), candidates)
  if (is.null(base)) setup_error("No Python ", oldest_python, " or later was found.\n", fresh_python_advice())
  folder <- own_environment()
  message("Installing surveybandit's Python libraries in ", folder, ". This happens once, and takes a few minutes.")
  python <- python_in(folder)
  steps <- list(c(base, "-m", "venv", folder), c(python, "-m", "pip", "install", "--quiet", python_requirements))
  for (step in steps) {
    output <- run_python(step)
    if (!is.null(attr(output, "status"))) {
      setup_error(
        "The Python libraries could not be installed:\n", paste(utils::tail(output, 8), collapse = "\n"),
        "\nOnce that is put right, run this in a terminal, and restart R:\n  ", paste(shQuote(step), collapse = " ")
      )
    }
  }
  python
}

install_advice <- function(python, lacking) {
  if (startsWith(lacking[1], "Python")) return(fresh_python_advice())
  paste0(
    "Run this in a terminal, and restart R:\n  ", shQuote(python), " -m pip install ",
    paste(shQuote(lacking), collapse = " "),
    "\nOr, for surveybandit to make its own Python, restart R and first run Sys.unsetenv(\"RETICULATE_PYTHON\")."
  )
}

fresh_python_advice <- function() {
  paste0(
    "Restart R, and run:\n  Sys.unsetenv(\"RETICULATE_PYTHON\")\n  install.packages(\"reticulate\")\n",
    "The current reticulate fetches a Python by itself. Or install Python ", oldest_python, " or later, and restart R."
  )
}

setup_error <- function(...) stop(errorCondition(paste0(...), class = c("sb_setup_error", "sb_error")))
