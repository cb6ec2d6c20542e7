"""``python -m surveybandit.demo``: plan a mail survey of US adults, then field it on a simulated frame."""

import shutil
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

import surveybandit as sb

FOLDER = Path("surveybandit-demo")
AMOUNTS = [0, 2, 5, 10, 20]
START = pd.Timestamp("2027-03-01")


def simulated_rates(targets: sb.Targets, offers: list[str]) -> pd.DataFrame:
    """The young and the less educated answer less, and money moves the young most."""
    arms = targets.cells.drop(columns="share").merge(pd.DataFrame({"offer": offers, "amount": AMOUNTS}), how="cross")
    level = arms["age"].map({"18-39": -4.6, "40-59": -3.7, "60+": -2.6})
    level += arms["educ"].map({"No HS": -0.7, "HS": -0.3, "4-Year College": 0.4, "Post-grad": 0.6}).fillna(0)
    slope = arms["age"].map({"18-39": 0.65, "40-59": 0.4, "60+": 0.15})
    return arms.assign(rate=1 / (1 + np.exp(-level - slope * np.log1p(arms.pop("amount")))))


def simulated_frame(targets: sb.Targets, rng: np.random.Generator, size: int = 100_000) -> pd.DataFrame:
    cells = targets.cells
    frame = cells.iloc[rng.choice(len(cells), size, p=cells["share"])].drop(columns="share").reset_index(drop=True)
    return frame.assign(id=[f"V{number:06}" for number in range(size)])


def simulated_responses(
    letters: pd.DataFrame, rates: pd.DataFrame, sent: pd.Timestamp, rng: np.random.Generator
) -> pd.DataFrame:
    people = letters.merge(rates)
    people = people[rng.random(len(people)) < people["rate"]]
    delay = pd.to_timedelta(np.minimum(rng.lognormal(np.log(6), 0.6, len(people)), 27).round(2), unit="D")
    approves = rng.random(len(people)) < np.where(people["age"] == "60+", 0.55, 0.4)
    return pd.DataFrame({"id": people["id"], "status": "complete", "date": sent + delay, "approve": approves})


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    rng = np.random.default_rng(1)
    targets = sb.census_targets("age", "educ", age=[18, 40, 60])
    design = sb.Design(sb.Costs(promised=AMOUNTS, contact=0.85), budget=30_000, targets=targets, waves=8)
    rates, frame = simulated_rates(targets, design.costs.labels), simulated_frame(targets, rng)
    print(f"{design}\n\nThe targets are census figures. The people and their responses are simulated.")

    print("\n1. What would each policy buy? (The first run compiles for some seconds.)\n")
    policies = {
        "Oracle": sb.Oracle(),
        "Planner": sb.Planner(),
        "$5 for everyone": sb.Stratified("$5"),
        "Budgeted Thompson": sb.BudgetedThompson(),
        "Random": sb.Random(),
    }
    simulation = sb.simulate(design, policies, rates, reps=100, seed=1, frame=frame, delay=6)
    print(simulation)
    simulation.plot("effective_n", FOLDER / "policies.png")

    print("\n2. Fielding the survey with the planner\n")
    with tempfile.TemporaryDirectory() as scratch:  # so that a second run starts afresh
        study = sb.Study.create(Path(scratch) / "study.db", design, frame, seed=1)
        responses = []
        for wave in range(1, 9):
            sent = START + pd.Timedelta(weeks=wave - 1)
            letters = study.invite(wave, date=sent)
            sb.write_list(letters, FOLDER / f"wave-{wave}.csv")
            responses.append(simulated_responses(letters, rates, sent, rng))
            export, taken = pd.concat(responses), sent + pd.Timedelta(weeks=1 if wave < 8 else 4)
            study.record(export[export["date"] < taken], as_of=taken)
            status = study.status()
            print(
                f"Wave {wave}: {len(letters):5,} letters; so far {status.completes:5,} completes, ${status.spent:,.0f}"
            )

        print(f"\n3. What it bought\n\n{status}\n\nApproval, weighted:")
        print(study.estimate("approve").round(3).to_string(index=False))
        sb.write_list(study.payments(), FOLDER / "payments.csv")
        sb.write_list(study.weights(), FOLDER / "weights.csv")
        report = study.report(FOLDER / "report.html", title="A simulated mail survey of US adults")
        shutil.copy(Path(scratch) / "study.db", FOLDER)
    print(f"\nThe study's file, lists and weights are in {FOLDER}/. Open {report} in a browser.")


if __name__ == "__main__":
    main()
