"""A study's report, as one HTML page that needs nothing else."""

import base64
import io
import math
from typing import Any

import jinja2

from .. import __version__
from ..files.whole import output_path, writing_whole
from ..money import format_money
from . import study_plots
from .facts import Facts
from .methods import methods_paragraph


def write_report(facts: Facts, path: Any, title: str) -> str:
    target = output_path(path, ".html", ".htm")
    pages = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."), autoescape=True, undefined=jinja2.StrictUndefined
    )
    pages.filters |= {
        "money": lambda amount: format_money(round(amount, 2 if abs(amount) < 1000 else 0)),
        "dollars": "${:,.2f}".format,
        "count": "{:,.0f}".format,
        "percent": lambda share: "-" if math.isnan(share) else f"{share:.1%}",
        "rows": lambda table: table.to_dict("records"),
    }
    page = pages.get_template("study.html").render(
        title=title,
        facts=facts,
        status=facts.status,
        methods=methods_paragraph(facts, __version__),
        version=__version__,
        plot=lambda kind: _embedded(study_plots.draw(facts, kind, None)),
    )
    with writing_whole(target) as file:
        file.write(page.encode())
    return str(target)


def _embedded(figure: Any) -> str:
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=180, metadata={"Software": None})
    return f"data:image/png;base64,{base64.b64encode(image.getvalue()).decode()}"
