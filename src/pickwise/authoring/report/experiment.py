"""The randomised comparison that `history.holdout` sets up."""

import math

from scipy.stats import binomtest

from pickwise.authoring.report.figures import FEWEST_IN_ARM, Arm, Experiment
from pickwise.authoring.report.history import StoredHistory


def experiment(history: StoredHistory) -> Experiment:
    control, treatment = _arm(history, "control"), _arm(history, "treatment")
    holdout = history.kb.history.holdout if history.kb.history else 0.0
    found = Experiment(holdout=holdout, control=control, treatment=treatment, verdict="too little data")
    if not (control.conversations or treatment.conversations):
        found.verdict = "not run"
    elif min(control.conversations, treatment.conversations) >= FEWEST_IN_ARM:
        (before, before_down, before_up), (after, after_down, after_up) = _margins(control), _margins(treatment)
        # Newcombe's interval, from each arm's Wilson interval: it holds for shares near zero too.
        found.difference = difference = after - before
        low, high = difference - math.hypot(after_down, before_up), difference + math.hypot(after_up, before_down)
        found.interval = low, high
        found.verdict = "better" if low > 0 else "worse" if high < 0 else "no clear difference"
    return found


def _arm(history: StoredHistory, arm: str) -> Arm:
    # A client counts by its latest conversation alone, or it could decide the verdict.
    in_arms = (each for each in history.live if each.conversation.arm)
    shoppers = {each.conversation.client or each.conversation.id: each for each in in_arms}
    outcomes = [each.has_taken for each in shoppers.values() if each.conversation.arm == arm]
    successes = sum(outcomes)
    return Arm(conversations=len(outcomes), successes=successes, share=successes / len(outcomes) if outcomes else None)


def _margins(arm: Arm) -> tuple[float, float, float]:
    """Return the share, and how far its interval reaches below and above it."""
    share = arm.successes / arm.conversations
    low, high = binomtest(arm.successes, arm.conversations).proportion_ci(0.95, "wilson")
    return share, share - low, high - share
