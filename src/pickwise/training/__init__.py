"""Fitting, and the backtest that decides the hand-off."""

from pickwise.advisor import expire_memories, without_history
from pickwise.knowledge_base.model import KnowledgeBase
from pickwise.progress import Progress, silently
from pickwise.training.verdicts import Training

__all__ = ["Training", "train"]


def train(kb: KnowledgeBase, progress: Progress = silently) -> Training:
    """Learns from the stored history and replaces the model. This process's advisors use it from their next request."""
    if not kb.history:
        raise without_history(kb)
    from threadpoolctl import threadpool_limits

    from pickwise.cf_fallback.serving.memory import store_of
    from pickwise.training.trainer import Trainer

    store = store_of(kb)
    marks = store.marks()
    trainer = Trainer(kb, store.events(), store.conversations(), progress)
    with threadpool_limits(1, "blas"):  # on a busy machine, its threads mostly wait for each other
        model, training = trainer.train()
    store.replace_model(model, marks)
    expire_memories()
    return training
