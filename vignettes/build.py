"""Runs the code in a Markdown page, and refreshes the vignettes' output, plots and copies in the R package.

Each vignette's one source is its Markdown file. ``python -m vignettes.build [NAME ...]`` reruns its R blocks, rewrites
their ``#>`` lines and the figures that follow them, and renders it for ``vignette()``. Install the R package first.
"""

import json
import re
import subprocess
import sys
import tempfile
from hashlib import sha256
from pathlib import Path

FOLDER = Path(__file__).parent
R_PACKAGE = FOLDER.parent / "rbridge"
DOC = R_PACKAGE / "inst" / "doc"
BLOCK = re.compile(
    r"^```(?P<language>r|python)\n(?P<code>.*?)^```$(?=(?:\s*!\[[^\]]*\]\((?P<figure>[^)]+)\))?)", re.M | re.S
)
TALL = ("overview.png", "pulls.png", "costs.png", "lal-shares.png")  # the figures with several rows of panels
BREAK = "<end of block>"
STYLE = "body{max-width:52em;font-family:sans-serif}pre{background:#f5f5f5;padding:.7em}figcaption{display:none}"


def pages() -> list[Path]:
    return sorted(path for path in FOLDER.glob("*.md") if path.name != "README.md")


def blocks(text: str, language: str) -> list[re.Match[str]]:
    """The blocks to run. Those that install the package are not among them."""
    installs = re.compile(r"install\.packages\(|install_(git|local)")
    return [
        found for found in BLOCK.finditer(text) if found["language"] == language and not installs.search(found["code"])
    ]


def code_of(block: re.Match[str]) -> str:
    return re.sub(r"^#>.*\n", "", block["code"], flags=re.M)


def _run(command: list[str], script: str, name: str) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        (Path(scratch) / name).write_text(script, "utf-8")
        done = subprocess.run([*command, name], cwd=scratch, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"An example failed:\n{done.stdout[-1000:]}\n{done.stderr[-3000:]}")
    return done.stdout


def run_python(text: str) -> str:
    """Run a page's Python blocks, in order, in an empty folder."""
    return _run([sys.executable], "\n".join(map(code_of, blocks(text, "python"))), "page.py")


def run_r(text: str, figures: Path | None = None) -> list[str]:
    """Run a page's R blocks likewise, and return what each printed. Plots are saved under ``figures``."""
    lines = [
        "options(width = 110, digits = 3)",
        'globalCallingHandlers(warning = function(w) writeLines(strwrap(paste("Warning:", conditionMessage(w)), 110)))',
    ]
    for block in blocks(text, "r"):
        code = code_of(block)
        if figures and block["figure"]:
            height = 800 if block["figure"].endswith(TALL) else 520
            code = f"png({json.dumps(str(figures / block['figure']))}, 900, {height})\n{code}\ninvisible(dev.off())"
        lines += [code, f'cat("{BREAK}")']
    return _run(["Rscript"], "\n".join(lines), "page.R").split(BREAK)[:-1]


def refresh(page: Path) -> None:
    text = page.read_text("utf-8")
    for block, output in reversed(list(zip(blocks(text, "r"), run_r(text, FOLDER), strict=True))):
        shown = "".join(f"#> {line}".rstrip() + "\n" for line in output.splitlines())
        text = text[: block.start("code")] + code_of(block) + shown + text[block.end("code") :]
    page.write_text(text, "utf-8")


def title_of(page: Path) -> str:
    return page.read_text("utf-8").partition("\n")[0].removeprefix("# ")


def fingerprint(page: Path) -> str:
    return sha256(page.read_text("utf-8").encode()).hexdigest()


def render(page: Path) -> None:
    text = page.read_text("utf-8")
    (DOC / f"{page.stem}.R").write_text("\n".join(map(code_of, blocks(text, "r"))), "utf-8")
    head = f'<meta name="source" content="{fingerprint(page)}"><style>{STYLE}</style>'
    command = [
        "pandoc",
        "--from=gfm-tex_math_dollars",
        "--self-contained",
        "--quiet",
        f"--output={DOC / page.stem}.html",
    ]
    command += [f"--metadata=pagetitle:{title_of(page)}", f"--variable=header-includes:{head}"]
    subprocess.run(command, input=re.sub(r"\]\(([\w-]+)\.md\)", r"](\1.html)", text), text=True, cwd=FOLDER, check=True)


def write_index() -> None:
    """The index that ``R CMD build`` would make, kept so that installing needs neither knitr nor pandoc."""
    code = """given <- matrix(commandArgs(TRUE), 2); name <- given[1, ]
    script <- paste0(name, ".R")
    index <- data.frame(File = script, Title = given[2, ], PDF = paste0(name, ".html"), R = script)
    index$Depends <- index$Keywords <- rep(list(character()), nrow(index))
    saveRDS(index, "build/vignette.rds", version = 2)"""
    listed = [part for page in pages() for part in (page.stem, title_of(page))]
    subprocess.run(["Rscript", "-e", code, *listed], cwd=R_PACKAGE, check=True)


if __name__ == "__main__":
    for chosen in [FOLDER / f"{name}.md" for name in sys.argv[1:]] or pages():
        refresh(chosen)
        render(chosen)
    write_index()
