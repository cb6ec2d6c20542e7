"""``python -m benchmarks [TOPIC ...]`` prints a Markdown table for each topic, or for all of them."""

import importlib
import os
import pkgutil
import sys
from pathlib import Path

for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
    os.environ[variable] = "1"


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def main() -> None:
    modules = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]
    for topic in sys.argv[1:] or [name.removeprefix("bench_") for name in modules if name.startswith("bench_")]:
        module = importlib.import_module(f"benchmarks.bench_{topic}")
        print(f"\n## {topic.title()}\n\n{module.__doc__}\n")
        print("| Work | Unit | surveybandit | Beside | Its figure | Ratio |\n|---|---|--:|---|--:|--:|")
        for row in module.rows():
            peer = f"{figure(row.theirs)} | {figure(row.theirs / row.ours)}" if row.theirs else " | "
            print(f"| {row.work} | {row.unit} | {figure(row.ours)} | {row.peer} | {peer} |", flush=True)


if __name__ == "__main__":
    main()
