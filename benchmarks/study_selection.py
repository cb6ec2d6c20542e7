"""``python -m benchmarks.study_selection`` prints the tables of docs/selector.md, and draws its figure."""

from pathlib import Path

from surveybandit.simulation.backtest import SelectionSimulation
from surveybandit.simulation.slides import simulate_selection

FIGURE = Path(__file__).parents[1] / "docs" / "figures" / "selection_alpha.png"
ALPHAS = (0.01, 0.1, 0.5, 2)


def show(simulation: SelectionSimulation) -> None:
    for world, rows in simulation.summary().groupby("world", sort=False):
        alphas = rows["alpha"].dropna().unique()
        print(f"\n| {world} | {' | '.join(f'{alpha:g}' for alpha in alphas)} |\n|---|{'--:|' * len(alphas)}")
        for policy, part in rows.groupby("policy", sort=False):
            print(f"| {policy} | {' | '.join(f'{r.regret:.0f} ({r.std_error:.0f})' for r in part.itertuples())} |")


def main() -> None:
    slides = simulate_selection(alphas=ALPHAS, reps=4, seed=1, threads=1)
    show(slides)
    FIGURE.parent.mkdir(exist_ok=True)
    slides.plot(path=FIGURE)
    dense = ["dense_factorial", "dense_covariates"]
    show(simulate_selection(dense, ["full", "sparse"], (0.01, 0.1, 0.5, 1), reps=24, seed=1))


if __name__ == "__main__":
    main()
