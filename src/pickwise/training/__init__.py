"""The offline job: split the history, tune and blend the scorers, and run the backtest that decides the hand-off."""

from pickwise.knowledge_base.model import KnowledgeBase
from pickwise.progress import Progress, silently, step
from pickwise.training.verdicts import Training

__all__ = ["Training", "train"]


def train(kb: KnowledgeBase, progress: Progress = silently) -> Training:
    """Learn from the stored history and replace the model. This process's advisors use it from their next request."""
    # The command line imports this package for every command, so the slow imports wait until here.
    from threadpoolctl import threadpool_limits

    from pickwise.cf_fallback.serving.polling import expire_all
    from pickwise.cf_fallback.store.opening import store_of
    from pickwise.training.trainer import Trainer

    store = store_of(kb)
    versions = store.versions()
    trainer = Trainer(kb, store.events_to_learn_from(progress), store.conversations(with_journeys=False), progress)
    with threadpool_limits(1, "blas"):  # on a busy machine, its threads mostly wait for each other
        model, training = trainer.train()
    with step(progress, "Storing the model"):
        store.replace_model(model, versions)
    expire_all()
    return training
