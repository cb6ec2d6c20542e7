"""Every example in the vignettes and the README runs, in an empty folder."""

import pytest

from vignettes import build

README = build.FOLDER.parent / "README.md"
every_page = pytest.mark.parametrize("page", [*build.pages(), README], ids=lambda page: page.stem)


@every_page
def test_python_examples_run(page):
    text = page.read_text("utf-8")
    assert build.blocks(text, "python")
    build.run_python(text)


@every_page
def test_r_examples_run(page, installed):
    assert any(build.run_r(page.read_text("utf-8")))


@pytest.mark.parametrize("page", build.pages(), ids=lambda page: page.stem)
def test_the_r_package_has_the_current_vignette(page):
    rendered = (build.DOC / f"{page.stem}.html").read_text("utf-8")
    assert build.fingerprint(page) in rendered, f"Run: python -m vignettes.build {page.stem}"


def test_r_finds_the_vignettes(installed, run):
    code = """for (name in vignette(package = "surveybandit")$results[, "Item"]) {
      with(vignette(name, "surveybandit"), if (file.exists(file.path(Dir, "doc", PDF))) cat(name, ""))
    }"""
    assert sorted(run("Rscript", "-e", code).split()) == [page.stem for page in build.pages()]
