"""All of one model's settings together."""

from typing import Self

from pydantic import model_validator

from gramvec.methods import METHODS
from gramvec.settings.by_method import GloVe, Word2vec
from gramvec.settings.continuing import Continuing
from gramvec.settings.learning import Training
from gramvec.settings.normalizing import Normalizing
from gramvec.settings.other_names import our_name, why_no_setting
from gramvec.settings.pairing import Knowledge
from gramvec.settings.phrasing import Phrasing
from gramvec.settings.reading import Reading
from gramvec.settings.refining import UNREFINED, Refining


class Model(Continuing, Refining, Knowledge, GloVe, Word2vec, Training, Phrasing, Normalizing, Reading):
    """Everything that decides the bytes of a model, apart from its corpus."""

    @classmethod
    def _advice_for(cls, key: str) -> str:
        if ours := our_name(key):
            return f"; did you mean {ours!r}?"
        return f"; {reason}" if (reason := why_no_setting(key)) else super()._advice_for(key)

    @model_validator(mode="after")
    def _refuse_what_the_method_ignores(self) -> Self:
        """A default may stand, so that a model's recorded settings can be given again, and so may "no refining"."""
        on_counts = METHODS[self.method].on_counts
        for group in (Word2vec, Knowledge, Refining) if on_counts else (GloVe,):
            for name, field in group.model_fields.items():
                if getattr(self, name) not in (field.default, UNREFINED.get(name, field.default)):
                    others = " or ".join(other for other, method in METHODS.items() if method.on_counts != on_counts)
                    raise ValueError(f"{name} needs the method {others}, not {self.method}")
        for name in ("join_weight", "join_step") if self.ranking == "association" else ():
            if getattr(self, name) != Phrasing.model_fields[name].default:
                raise ValueError(f"{name} needs the ranking importance or frequency, not {self.ranking}")
        if self.init is None and self.drift != Continuing.model_fields["drift"].default:
            raise ValueError("drift needs init, the vectors to start from")
        return self
