"""What the conversations with the nearest answers chose, shrunk towards popularity. It needs no user."""

from functools import lru_cache

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.scorers.base import Fitted, Reason, Scorer
from pickwise.cf_fallback.scorers.inputs.answer_index import AnswerColumn, AnswerIndex
from pickwise.cf_fallback.scorers.inputs.dataset import Dataset
from pickwise.cf_fallback.scorers.inputs.profile import Profile

_MAX_CHOICES = 20_000  # the latest; each request reads them all
_PRIOR = 2.0  # popularity counts as this many conversations that agree in full


class SimilarAnswers(Scorer):
    name = "similar answers"
    grid = ({"sharpness": 1.0}, {"sharpness": 2.5}, {"sharpness": 6.0})
    is_personal, uses_answers = False, True
    weight_if_anonymous = 0.9

    @classmethod
    def fit(cls, data: Dataset, sharpness: float) -> Fitted | None:
        answered = (name for name, conversation in data.conversations.items() if conversation.answers)
        names = data.events.conversations
        liked = names.among(answered) & (data.strengths == 1)
        pairs = zip(names.distinct[names.codes[liked]], data.products[liked].tolist(), strict=True)
        choices = list(dict.fromkeys(pairs))[-_MAX_CHOICES:]
        if not choices:
            return None
        answers = AnswerIndex()
        for row, (name, _) in enumerate(choices):
            answers.put(row, data.conversations[name].answers)
        values = {name: column.values for name, column in answers.columns.items()}
        codes = np.array([column.codes[: answers.size] for column in answers.columns.values()])
        chosen = np.array([product for _, product in choices], np.int32)
        return Fitted({"sharpness": sharpness, "values": values}, {"codes": codes, "chosen": chosen})

    def prepare(self) -> None:
        self._chosen = self.fitted.arrays["chosen"]
        stored = zip(self.fitted.settings["values"].items(), self.fitted.arrays["codes"], strict=True)
        columns = {name: AnswerColumn(values, codes) for (name, values), codes in stored}
        answers = AnswerIndex(columns, len(self._chosen))
        self._popularity = np.bincount(self._chosen, minlength=self.index.size) / max(len(self._chosen), 1)
        self._agreement = lru_cache(4)(lambda profile: answers.agreement(profile.answers))  # reasons ask again

    def score(self, profile: Profile) -> Array:
        agreement = self._agreement(profile)
        weights = np.exp(self.fitted.settings["sharpness"] * (agreement - agreement.max(initial=0)))
        votes = np.bincount(self._chosen, weights, self.index.size)
        return np.asarray((votes + _PRIOR * self._popularity) / (weights.sum() + _PRIOR))

    def reason(self, profile: Profile, product: int) -> Reason | None:
        if not self._popularity[product]:
            return None
        is_alike = self._agreement(profile)[self._chosen == product].max() > 0.5
        return Reason("similar_answers" if is_alike else "popular")
