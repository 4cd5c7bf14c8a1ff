"""How wide the randomised tests search. PICKWISE_SEEDS=500 makes each of them try that many cases."""

import os


def seeds(default):
    return range(int(os.environ.get("PICKWISE_SEEDS", default)))
