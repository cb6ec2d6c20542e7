"""What the response model expects of the rest of a study."""

import numpy as np
import pandas as pd

from ...waves.model import expit
from ...waves.wave import Outlook

DRAWS = 200
Z = 1.959964
SHORT = 0.9  # a stratum that can reach this share of its target is not reported
FAR_SHORT = 0.5  # with nothing left to send; the planner leaves dear strata somewhat short on purpose


def rates_by_offer(outlook: Outlook, wave: int) -> pd.DataFrame:
    """Each offer's rate, averaged over the strata by their target shares."""
    setting, tally, posterior = outlook.setting, outlook.tally, outlook.posterior
    rate, mean, error = expit(posterior.centre), [], []
    for treatment in setting.treatments_in(wave):
        own, slopes = rate[0, :, treatment], np.zeros(rate.shape)
        slopes[0, :, treatment] = setting.share * own * (1 - own)
        mean.append(np.clip(setting.share @ own, 1e-12, 1 - 1e-12))
        error.append(np.sqrt(posterior.variance_of_sum(slopes)[0]))
    middle = np.array(mean)
    odds, reach = np.log(middle / (1 - middle)), Z * np.array(error) / (middle * (1 - middle))
    # While answers may be slower than they seem, the rates may be higher.
    upward = np.hypot(reach, np.log(tally.slowness[0]))
    counts = {"invited": tally.invited, "pending": tally.all_pending, "completes": tally.completes}
    table = {"offer": setting.labels} | {name: setting.by_offer(x)[0].sum(axis=0) for name, x in counts.items()}
    return pd.DataFrame(table | {"rate": middle, "conf_low": expit(odds - reach), "conf_high": expit(odds + upward)})


class Forecast:
    """The policy's plan for all the money left, played out under draws of the response rates."""

    def __init__(self, outlook: Outlook, wave: int, waves_left: int, rng: np.random.Generator) -> None:
        setting, tally, posterior = outlook.setting, outlook.tally, outlook.posterior
        self.setting, self.tally, self.waves_left = setting, tally, waves_left
        treatments, row = setting.treatments_in(wave), setting.prices.row(wave)
        plan = np.zeros((setting.strata, setting.offers))
        if waves_left:
            plan = outlook.wanted(wave, 1, rng)[0]
        draws = int(np.clip(4_000_000 // tally.invited.size, 20, DRAWS)) // 2 * 2
        odds = posterior.centre[0, ..., None] + posterior.deviations(draws, rng, slice(None))[0]
        # Slower answers than seem likely would mean higher rates, and more still to come.
        slow = np.maximum(rng.standard_normal(draws) / Z, 0).clip(max=1)
        rates = expit(odds + np.log(tally.slowness[0]) * slow)
        late = rates * (tally.undecided[0, ..., None] * (1 - slow) + tally.undecided_if_slow[0, ..., None] * slow)

        gained, scale = plan[..., None] * rates[:, treatments], np.ones(draws)
        if setting.budget is not None:
            money = tally.money[0] - np.einsum("std,st->d", late, setting.by_treatment(setting.prices.on_completion))
            cost = (plan * setting.prices.upfront[row]).sum() + np.einsum(
                "skd,sk->d", gained, setting.prices.on_completion[row]
            )
            room = ((setting.design.pulls or np.inf) - tally.invited.sum()) / max(plan.sum(), 1e-9)
            scale = np.minimum(np.maximum(money, 0) / np.maximum(cost, 1e-9), room)
        scale = np.minimum(scale, (tally.people[0] / np.maximum(plan.sum(axis=1), 1e-9))[:, None])
        have = tally.completes[0].sum(axis=1)
        coming = late.sum(axis=1) + gained.sum(axis=1) * scale
        self.finals = have + rng.poisson(coming.T)
        self.completes = have + np.median(coming, axis=1)
        typical = np.median(rates, axis=-1)
        self.reachable = (
            have + np.median(late.sum(axis=1), axis=1) + tally.people[0] * typical[:, treatments].max(axis=1)
        )

    def table(self) -> pd.DataFrame:
        measures = {"completes": self.finals.sum(axis=1), "effective_n": self.setting.effective_n(self.finals)}
        rows = [(name, *np.quantile(values, [0.5, 0.025, 0.975])) for name, values in measures.items()]
        return pd.DataFrame(rows, columns=["measure", "estimate", "conf_low", "conf_high"])

    def unreachable(self) -> pd.DataFrame:
        """Strata that cannot have their share of the forecast sample, and levels that the frame lacks altogether."""
        setting, everyone = self.setting, self.completes.sum()
        target = setting.share * everyone
        short, far_short = self.reachable < SHORT * target - 1, self.completes < FAR_SHORT * target - 1
        broke = setting.budget is not None and self.tally.money[0] < 0.01 * setting.budget
        unlisted = "nobody on the frame. Add people, or merge this group with another."
        reasons = {
            unlisted: (setting.listed == 0) & (setting.share > 0),
            "everyone on the frame has been invited or has opted out. Add people.": short & (self.tally.people[0] == 0),
            "too few people left on the frame, even at the best offer. Add people.": short,
            "the money has run out. Raise the budget and add a wave.": far_short & broke,
            "no waves are left. Add a wave.": far_short & (self.waves_left == 0),
        }
        reason = np.select(list(reasons.values()), list(reasons), "")
        rows = [
            (
                ", ".join(f"{name} {level}" for name, level in setting.cells.iloc[s].items()) or "all",
                target[s],
                most,
                reason[s],
            )
            for s in np.flatnonzero(reason != "")
            for most in [self.reachable[s] if short[s] else self.completes[s]]
        ]
        levels = setting.levels.table
        absent = levels[(setting.levels.totals(setting.share) == 0) & (levels["target"] > 0)]
        rows += [(f"{name} {level}", share * everyone, 0.0, unlisted) for name, level, share in absent.to_numpy()]
        return pd.DataFrame(rows, columns=["stratum", "target", "reachable", "reason"])
