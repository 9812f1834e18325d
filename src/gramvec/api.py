"""Training from Python, on the stages that the workflow runs."""

import inspect
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gramvec.errors import GramvecError
from gramvec.job import Job, available_memory, available_threads, parse_memory
from gramvec.settings import Model, Settings
from gramvec.settings.grouping import Grouping
from gramvec.sources.obtain import source_file
from gramvec.sources.origins import Sources
from gramvec.vectors.formats import load
from gramvec.vectors.vectors import Vectors

if TYPE_CHECKING:
    from gramvec.comparison.results import Comparison
    from gramvec.pipeline.comparing import Corpora

Place = str | os.PathLike[str]
Texts = Iterable[str] | Iterable[Sequence[str]] | Iterable[Mapping[str, Any]]


def train(
    corpus: Place | Sequence[os.PathLike[str]] | Texts,
    *,
    threads: int | None = None,
    memory: str | None = None,
    work_folder: Place | None = None,
    sources: Mapping[str, Place] | None = None,
    data: Place | None = None,
    originals: bool = False,
    **settings: Any,
) -> Vectors:
    """Learn vectors for the words and phrases of a corpus.

    corpus: A file or folder, a list of `Path`s, a DataFrame, or an iterable of texts, each a string, a list of tokens
        or a dict of columns.
    threads: The most to use. By default, one for each CPU that the process may use.
    memory: The most to use, such as "4G". Neither this nor `threads` changes the result.
    work_folder: Keeps counts and checkpoints, for later calls to reuse. By default a temporary folder.
    sources: Local copies of dictionaries by name, in place of downloads.
    data: A folder of such copies. By default, $GRAMVEC_DATA.
    originals: Download from the makers' sites what the package index has only in another form.
    """
    from gramvec.corpus.given import as_paths

    model, job = _model_of(settings), job_of(threads, memory)
    with _given_or_temporary(work_folder) as folder:
        paths = as_paths(corpus, folder, model)
        return load(train_in(folder, paths, model, job, sources_of(sources, data, originals)))


def compare(
    corpus: Place | Sequence[os.PathLike[str]] | Texts | Mapping[str, Any],
    *,
    threads: int | None = None,
    memory: str | None = None,
    work_folder: Place | None = None,
    sources: Mapping[str, Place] | None = None,
    data: Place | None = None,
    originals: bool = False,
    **settings: Any,
) -> "Comparison":
    """Find how groups of documents differ in their use of each term. `save` keeps the result.

    corpus: As for `train`, with the column that `by` names; or a dict with a corpus for each group's name.
    work_folder: Keeps the model, so that later calls with other groups need not train it again.
    threads, memory, sources, data, originals: As for `train`.
    """
    from gramvec.corpus.given import as_paths

    grouping = Grouping.of({name: settings.pop(name) for name in Grouping.model_fields if name in settings})
    model, job = _model_of(settings), job_of(threads, memory)
    with _given_or_temporary(work_folder) as folder:
        corpora: Corpora
        if isinstance(corpus, Mapping):
            corpora = {str(name): as_paths(own, folder, model) for name, own in corpus.items()}
        else:
            corpora = as_paths(corpus, folder, model)
        return compare_in(folder, corpora, grouping, model, job, sources_of(sources, data, originals)).detached()


@contextmanager
def _given_or_temporary(work_folder: Place | None) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="gramvec-") as temporary:
        folder = Path(work_folder or temporary).expanduser()
        folder.mkdir(parents=True, exist_ok=True)
        yield folder


def _model_of(settings: dict[str, Any]) -> Model:
    if isinstance(knowledge := settings.get("knowledge", ()), str | os.PathLike):
        knowledge = [knowledge]
    if isinstance(knowledge, list | tuple):
        settings["knowledge"] = [os.fspath(name) if isinstance(name, os.PathLike) else name for name in knowledge]
    return Model.of(settings)


def _list_settings_in_help(function: Callable[..., Any], *groups: type[Settings]) -> None:
    """Show each setting to `help`, notebooks and completion, in place of `**settings`."""
    signature = inspect.signature(function)
    fields = [field for group in groups for field in group.model_fields.items()]
    named = [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=field.default) for name, field in fields]
    own = list(signature.parameters.values())[:-1]
    vars(function)["__signature__"] = signature.replace(parameters=[*own, *named])
    described = [f"{name}: {field.description}" for name, field in fields]
    function.__doc__ = "\n".join([inspect.getdoc(function) or "", *described])


_list_settings_in_help(train, Model)
_list_settings_in_help(compare, Grouping, Model)


def guess_unknown(
    vectors: Vectors, words: Iterable[str], *, sources: Mapping[str, Place] | None = None, data: Place | None = None
) -> Vectors:
    """A copy of `vectors` with a vector, made from WordNet, for each English word that they lack and it has.

    `meta["added_words"]` of the copy records the guesses.
    """
    from gramvec.annotation.unknown import with_unknown_words
    from gramvec.annotation.wordnet import WordNet

    with tempfile.TemporaryDirectory(prefix="gramvec-") as folder:
        wordnet = WordNet.load(source_file(sources_of(sources, data), "wordnet", Path(folder)))
        return with_unknown_words(vectors, [words] if isinstance(words, str) else words, wordnet)[0]


def train_in(folder: Path, paths: list[Path], model: Model, job: Job, sources: Sources) -> Path:
    """Train with `folder` for the work, in which the file of the vectors lies too."""
    from gramvec.corpus.given import for_corpus
    from gramvec.pipeline.chain import train_model
    from gramvec.pipeline.work import Work

    return train_model(Work(folder, job), paths, for_corpus(model, paths), sources)


def compare_in(
    folder: Path, corpora: "Corpora", grouping: Grouping, model: Model, job: Job, sources: Sources
) -> "Comparison":
    """Compare with `folder` for the work, in which the result lies too."""
    from gramvec.comparison.results import Comparison
    from gramvec.pipeline.comparing import compare_corpora
    from gramvec.pipeline.work import Work

    return Comparison(compare_corpora(Work(folder, job), corpora, grouping, model, sources).parent)


def job_of(threads: int | None, memory: str | None) -> Job:
    if threads is not None and (not isinstance(threads, int) or threads < 1):
        raise GramvecError(f"threads must be a whole number of at least 1, not {threads!r}")
    cpus = available_threads()  # more threads than that only cost time and memory
    return Job(min(threads or cpus, cpus), available_memory() if memory is None else parse_memory(str(memory)))


def sources_of(local: Mapping[str, Place] | None, data: Place | None, originals: bool = False) -> Sources:
    return Sources.outside_study(local, data, originals)
