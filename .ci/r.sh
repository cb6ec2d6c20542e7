#!/usr/bin/env bash
# Installs R, lints the R code, and runs tests/r on Debian's R and on conda-forge's. Needs the project's Python active.
set -euo pipefail
cd "$(dirname "$0")/.."
export CI=true

as_root() { if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi; }

packages=(reticulate testthat survey mass haven tibble bit64)
debian=(r-base-core r-base-dev r-cran-lintr qpdf "${packages[@]/#/r-cran-}")
if ! dpkg --status "${debian[@]}" >/dev/null 2>&1; then
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${debian[@]}" libtirpc-dev
fi
python -m pip install --quiet --editable '.[r]'

Rscript -e 'found <- lintr::lint_package("rbridge"); print(found); quit(status = length(found) > 0)'
python -m pytest tests/r -m '' -n 2

if command -v micromamba >/dev/null; then
  current="${CONDA_R:-${TMPDIR:-/tmp}/surveybandit-conda-r}"
  [ -x "$current/bin/Rscript" ] || micromamba create --yes --quiet --prefix "$current" -c conda-forge r-base r-mass "${packages[@]/#/r-}"
  # Only what depends on R's version. rpy2 was built against Debian's R, so it must load this one at run time,
  # together with the newer C++ library that this one needs.
  python="$(command -v python)"
  PATH="$current/bin:$PATH" RPY2_CFFI_MODE=ABI LD_PRELOAD="$current/lib/libstdc++.so.6" \
    "$python" -m pytest -n 2 tests/r/test_package.py tests/r/test_bridge.py
else
  echo "micromamba is not installed, so conda-forge's R was not tested."
fi
