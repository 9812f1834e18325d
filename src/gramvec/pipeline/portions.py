"""What each stage takes of a model's settings. It takes no more than it depends on, so models share the rest."""

from pathlib import Path

from gramvec.errors import GramvecError, did_you_mean
from gramvec.methods import METHODS
from gramvec.settings import UNREFINED, Model, Phrasing, Settings
from gramvec.sources.catalogue import catalogue

LISTS = "lists"
_OF_WORDS = {"min_count", "max_vocabulary", "phrases", "keep_phrases"}


def phrasing_of(model: Model) -> Phrasing:
    return model.part(Phrasing) if model.phrases else Phrasing(**model.model_dump(include=_OF_WORDS))


def files_named_in(settings: Settings) -> list[Path]:
    return [value for _, value in settings if isinstance(value, Path)]


def tokenizing_seed(model: Model) -> int:
    return model.seed if model.phrases else 0  # words alone have one tokenizing


def training_of(model: Model) -> Model:
    """Without what is done after training, and with the method's own window if the model names none."""
    unrefined = {} if METHODS[model.method].on_counts else UNREFINED
    drift = Model.model_fields["drift"].default
    return model.model_copy(update={**unrefined, "drift": drift, "window": model.effective_window})


def is_refined(model: Model) -> bool:
    of_pairs = set() if model.knowledge else {"definition_mix", "synonym_mix"}
    return not METHODS[model.method].on_counts and any(getattr(model, name) for name in UNREFINED.keys() - of_pairs)


def dictionaries() -> dict[str, str]:
    """The sources that are dictionaries, and the "module:function" of the stage that reads each."""
    sources = sorted(catalogue().sources.items())
    return {name: f"gramvec.{source.dictionary}" for name, source in sources if source.dictionary}


def knowledge_of(model: Model) -> list[str | Path]:
    """Each source of pairs once: the dictionaries and lists in a fixed order, then users' files."""
    if not model.knowledge:
        return []
    meanings = _meanings()
    named = {part for name in model.knowledge for part in meanings.get(name.lower(), ())}
    files = [Path(name).expanduser() for name in model.knowledge if name.lower() not in meanings]
    return [*(name for name in meanings if name in named), *{file.resolve(): file for file in files}.values()]


def check_knowledge(model: Model) -> None:
    for name in model.knowledge:
        if name.lower() not in (meanings := _meanings()) and not Path(name).expanduser().is_file():
            hint = did_you_mean(name, meanings, 0.6) or f"; use {', '.join(meanings)} or a file of pairs"
            raise GramvecError(f"knowledge: {name} is not a file{hint}")


def _meanings() -> dict[str, tuple[str, ...]]:
    return {"english": ("gcide", "wordnet"), **{name: (name,) for name in (*dictionaries(), LISTS)}}
