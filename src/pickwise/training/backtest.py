"""The one look at the test part."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pickwise.cf_fallback.customer import Group
from pickwise.cf_fallback.model import PRIORS, Model
from pickwise.cf_fallback.scorers.protocol import Fitted
from pickwise.cf_fallback.store.records import StoredModel
from pickwise.progress import Progress
from pickwise.training.blending import POPULAR
from pickwise.training.log import Log
from pickwise.training.methods import serving
from pickwise.training.replay import TOP, Replayer
from pickwise.training.splits import Case
from pickwise.training.standing import prior_of
from pickwise.training.tuning import mean_gain
from pickwise.training.verdicts import MIN_SHOPPERS, compared


class Backtest:
    def __init__(self, replayer: Replayer, log: Log, scorers: Mapping[str, Fitted], stored: StoredModel) -> None:
        """All are fitted on what came before the test part."""
        self._replayer, self._log, self._scorers = replayer, log, scorers
        blends = dict.fromkeys(stored.description["blends"], POPULAR.members)
        priors = {f"{PRIORS}/{group}": prior_of(POPULAR, log) for group in blends}
        popular = StoredModel(stored.description | {"blends": blends}, stored.arrays | priors)
        self._blend, self._popularity = (Model(each, log.kb, log.space) for each in (stored, popular))

    def findings(self, group: Group, cases: Sequence[Case], progress: Progress) -> dict[str, Any]:
        """Fields of the group's verdict. The three orders that decide it go through the engine, as when served."""
        replayer, drills = self._replayer, self._replayer.drills(self._log, cases)
        alone = progress(serving(group, self._scorers), f"Backtest ({group}), each scorer")
        ndcg = {name: mean_gain(self._scorers[name], self._log, drills, TOP) for name in alone}
        gains = [
            (replayer.learned(case, self._blend), replayer.learned(case, self._popularity), replayer.utility(case))
            for case in progress(cases, f"Backtest ({group}), the blend")
        ]
        blend, popularity, utility = np.transpose(gains)
        ndcg |= {"blend": float(blend.mean()), "popularity": float(popularity.mean()), "utility": float(utility.mean())}
        shoppers = [case.shopper for case in cases]
        findings: dict[str, Any] = {"ndcg": ndcg, "shoppers": len(set(shoppers))}
        if findings["shoppers"] < MIN_SHOPPERS:
            return findings
        lead = compared(shoppers, blend, utility)
        return findings | {
            "verdict": "better" if lead.low > 0 else "not better",
            "against_utility": lead,
            "against_popularity": compared(shoppers, blend, popularity),
        }
