"""A study: every model that it can train, and which models, sources, tables and figures it wants."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from gramvec.corpus.given import for_corpus
from gramvec.errors import GramvecError, did_you_mean
from gramvec.papers.evidence import citation, data_notes
from gramvec.papers.gram.appendix_experiments import GUESSING, GUESSING_NOTE, AppendixExperiments
from gramvec.papers.gram.gram_experiments import GramExperiments
from gramvec.papers.recipe import Needs, Recipe
from gramvec.papers.salience.salience_experiments import BASELINE_MODEL, SalienceExperiments
from gramvec.pipeline import portions, starts
from gramvec.pipeline.stage import stamps
from gramvec.settings import Model
from gramvec.sources.catalogue import catalogue
from gramvec.sources.origins import Sources
from gramvec.study.artefacts import FIGURES, STANDARD_TESTS, TABLES, chosen
from gramvec.study.corpora import Corpus, CorpusSettings
from gramvec.study.keys import StudyModel, StudySettings
from gramvec.study.runs import Run
from gramvec.study.source_files import SourceFiles
from gramvec.study.wildcards import label

_PRIVATE = {"memory", "data", "sources"}  # the report gets passed around, and a source's URL may hold a password


class Study:
    """Making one uses no network and changes no file."""

    def __init__(self, settings: StudySettings) -> None:
        self.settings, self.folder = settings, Path("results", settings.name)
        self.sources = Sources(settings.sources, settings.packaged, settings.data_folder)
        self.files = SourceFiles(self.sources, self.folder)
        self.corpora: dict[str, Corpus] = {}
        self.corpus = self._corpus_of(settings.corpus)

        seeds = list(dict.fromkeys(settings.seeds))
        self.gram = GramExperiments(settings.gram, seeds[0], self.sources, self.corpus_note)
        self.appendix = AppendixExperiments(settings.gram.appendix, seeds[0], self.sources, self.corpus_note)
        self.salience = SalienceExperiments(settings.salience, seeds, self.sources, self.corpus_note)
        papers = self.gram.recipes | self.appendix.recipes | self.salience.recipes
        self.seeded = {name: self._own_runs(name, given, seeds) for name, given in settings.models.items()}
        self.runs: dict[str, Run] = {}
        for run in (run for runs in self.seeded.values() for run in runs):
            if run.name in papers or run.name in self.gram.outside or run.name in self.runs:
                raise GramvecError(f"models: {run.name!r} is the name of one of the papers' models; choose another")
            self.runs[run.name] = run
        self.runs |= {name: self._paper_run(name, recipe) for name, recipe in papers.items()}
        self.compared = {name: self._compared_run(name, seeds[0]) for name in settings.comparisons}
        self.runs |= {run.name: run for run in self.compared.values()}

        # Any table or figure can be asked for by its file's name, wanted or not.
        self.tables = chosen("tables", TABLES, settings.tables)
        self.figures = chosen("figures", FIGURES, settings.figures)
        self.guessing = {name: name for name in settings.models}  # by label, the models of the table `unknown-words`
        self.guessing |= {"Combined": self.appendix.largest, "Gram": self.gram.largest}
        if not all(map(self.sources.available, GUESSING)):
            self.guessing = {}
        needs = self.gram.needs() | self.appendix.needs() | self.salience.needs()
        needs["scores"] = Needs([run.name for run in self.runs.values() if run.own], STANDARD_TESTS.sources)
        needs["unknown-words"] = Needs(list(self.guessing.values()), GUESSING)
        needs["quoted-figures"] = Needs([self.gram.largest, self.appendix.largest, BASELINE_MODEL])
        self._needs = [Needs([*settings.models, *(run.name for run in self.compared.values())])]
        self._needs += [needs[name] for name in (*self.tables, *self.figures)]

    def run_at(self, wildcards: Mapping[str, str]) -> Run:
        """The first run that has all of these wildcards that runs have. Any other has the same settings for them."""
        if found := self.runs_at(wildcards):
            return found[0]
        raise GramvecError(f"no model of this study has the settings {dict(wildcards.items())}")

    def runs_at(self, wildcards: Mapping[str, str]) -> list[Run]:
        given = list(wildcards.items())
        return [
            run for run in self.runs.values() if all(run.wildcards.get(key, value) == value for key, value in given)
        ]

    def seed_of(self, model: str, seed: int) -> Run:
        runs = {run.model.seed: run for run in self.seeded[model]}
        if seed not in runs:
            raise GramvecError(f"{model} has the seeds {list(runs)}, not {seed}; add it to `seeds`")
        return runs[seed]

    def trainer_of(self, name: str) -> Run:
        """Models that differ only in what is done after training share that of the first."""

        def training(run: Run) -> tuple[Any, ...]:
            return run.corpus, run.max_tokens, run.features, bool(run.model.output_mix)

        wanted = self.runs[name]
        alike = (run for run in self.runs.values() if training(run) == training(wanted))
        return next(run for run in alike if portions.training_of(run.model) == portions.training_of(wanted.model))

    @property
    def wanted_runs(self) -> list[Run]:
        """Those whose text is read for the target `all`."""
        names = {name for needs in self._needs for name in (*needs.models, *needs.texts)}
        return [run for run in self.runs.values() if run.name in names]

    @property
    def wanted_models(self) -> list[str]:
        """The study's own models, and the papers' that its tables and figures use."""
        names = {name for needs in self._needs for name in needs.models}
        return [name for name, run in self.runs.items() if name in names and run.published]

    @property
    def ranked(self) -> dict[str, str]:
        """The runs that the report ranks, each with the model that it is a seed of. `scores` brings their tests."""
        models = self.wanted_models if "scores" in self.tables else []
        return {run.name: name for name in models for run in self.seeded.get(name, [self.runs[name]])}

    @property
    def wanted_sources(self) -> set[str]:
        of_tables = [name for needs in self._needs for name in needs.sources]
        return self.files.with_parts([*of_tables, *(name for run in self.wanted_runs for name in run.source_names)])

    def words_to_extract(self, corpus: str) -> int | None:
        """Where a model reads only some documents, the words in a dump say nothing of how many it gets."""
        filtered = any(run.reading.where for run in self.runs_at({"corpus": corpus}))
        return None if filtered else self.corpora[corpus].settings.max_tokens

    def check_files(self, is_made: Callable[[Path], bool]) -> None:
        """Refuse a missing or unreadable file of the user's, unless a rule is to make it."""
        for run in self.wanted_runs:
            if not any(map(is_made, run.corpus.paths)):
                run.corpus.local_parts(run.reading)
            if not any(isinstance(name, Path) and is_made(name) for name in run.knowledge):
                portions.check_knowledge(run.model)
            stamps(file for file in portions.files_named_in(run.model) if not is_made(file))
            if run.model.init:
                self._check_start(run.model.init, is_made)
            for name in run.source_names:
                self.files.origin(name)
        for place in self.gram.outside.values():
            if not (file := self.files.source_or_file(place)).exists() and not is_made(file):
                raise GramvecError(f"gram.outside: '{place}' is neither a file nor a source in config/sources.yaml")

    def _check_start(self, init: str, is_made: Callable[[Path], bool]) -> None:
        file = starts.file_and_member(init)[0]
        if not (init in self.seeded or starts.is_source(init) or is_made(file)):
            starts.require_file(file, self.seeded)

    def corpus_note(self, model: str) -> str:
        return f"Corpus: {self.runs[model].corpus.describe(self.runs[model].max_tokens)}."

    def own_corpus_notes(self) -> list[str]:
        others = {name: runs[0].corpus for name, runs in self.seeded.items() if runs[0].corpus is not self.corpus}
        own = [f"Corpus of {name}: {corpus.describe()}." for name, corpus in others.items()]
        return [f"Corpus: {self.corpus.describe()}.", *own]

    def scores_notes(self) -> list[str]:
        notes = [f"Analogies are Google's questions within the {STANDARD_TESTS.restrict:,} commonest words."]
        if any(name != portions.LISTS for runs in self.seeded.values() for name in runs[0].knowledge):
            notes.append("Unlinked pairs are those that no dictionary or pair file of any of these models relates.")
        return [*notes, *self.own_corpus_notes(), *data_notes(self.sources, STANDARD_TESTS.sources)]

    def guessing_notes(self) -> list[str]:
        return [GUESSING_NOTE, *self.own_corpus_notes(), *data_notes(self.sources, GUESSING)]

    def quoted_notes(self) -> list[str]:
        parts = {"Section 3": self.gram.largest, "A.2": self.appendix.largest, "Section V": BASELINE_MODEL}
        corpora = [f"{part} is measured on {model}. {self.corpus_note(model)}" for part, model in parts.items()]
        return [*corpora, citation("gram"), citation("salience")]

    def about(self) -> dict[str, Any]:
        """What the report says of the study."""
        wanted = self.wanted_sources
        used = {name: source for name, source in catalogue().sources.items() if name in wanted}
        return {
            "name": self.settings.name,
            "models": {name: self._about_model(self.runs[name]) for name in self.wanted_models},
            "settings": self.settings.model_dump(mode="json", exclude_unset=True, exclude=_PRIVATE),
            "sources": [
                {"name": name, "credit": self.sources.note(name), "licence": source.licence}
                for name, source in used.items()
            ],
        }

    def _about_model(self, run: Run) -> dict[str, str]:
        """Its title is its label in the tables, with its size if that label stands for several."""
        is_shared = sum(self.runs[name].label == run.label for name in self.wanted_models) > 1
        title = f"{run.label}, {run.model.dim}d" if is_shared and not run.own else run.label
        return {"title": title, "corpus": run.corpus.describe(run.max_tokens)}

    def _own_runs(self, name: str, given: StudyModel, seeds: list[int]) -> list[Run]:
        """One for each seed. The first has the model's own name. A model that names a seed keeps it."""
        runs: list[Run] = []
        corpus = self._corpus_of(given.corpus)
        settings = self._own_model(given, (name,)).model_dump(exclude_unset=True)
        for seed in [given.seed] if "seed" in settings else seeds:
            model, first = Model.of(settings | {"seed": seed}), not runs
            run_name = name if first else f"{name}.seed-{seed}"
            runs.append(Run(run_name, model, name, corpus, corpus.settings.max_tokens, published=first, own=True))
        return runs

    def _own_model(self, given: StudyModel, names: tuple[str, ...]) -> Model:
        """With the settings that follow from its text and its start, as in `gramvec train`.

        `names` are the model's, and before it those of the models that start from it.
        """
        corpus = self._corpus_of(given.corpus)
        settings = given.model_dump(exclude_unset=True, exclude={"corpus"})
        if all(path.exists() for path in corpus.paths):  # lists of tokens are taken as they are
            read = for_corpus(given.model_copy(update=dict(corpus.reading(given))), corpus.paths)
            settings |= read.model_dump(include={"normalize"}, exclude_unset=True)
        model = Model.of(settings)
        if model.init is None or model.init not in self.settings.models:
            return starts.following_file(model)
        if model.init in names:
            raise GramvecError(f"models: {' starts from '.join([*names, model.init])}, which is a circle")
        start = self._own_model(self.settings.models[model.init], (*names, model.init))
        dim_is_open = start.init and not starts.dim_asked(start)  # it comes from a file that is not read yet
        return starts.following(model, start.model_dump(exclude={"dim"} if dim_is_open else None))

    def _compared_run(self, name: str, seed: int) -> Run:
        model = self.settings.comparisons[name].model or next(iter(self.seeded), StudyModel())
        if isinstance(model, str):
            if model not in self.seeded:
                raise GramvecError(f"comparisons.{name}: no model is named {model!r}{did_you_mean(model, self.seeded)}")
            return self.seeded[model][0]
        (run,) = self._own_runs(f"comparison+{name}", model, [seed])  # no name that a user can give
        return replace(run, published=False, own=False)

    def _paper_run(self, name: str, recipe: Recipe) -> Run:
        corpus = self._corpus_of(getattr(self.settings.corpus, recipe.corpus, None))
        cut = min(filter(None, (recipe.max_tokens, corpus.settings.max_tokens)), default=None)
        return Run(name, recipe.model, recipe.label, corpus, cut, recipe.features, recipe.published)

    def _corpus_of(self, given: CorpusSettings | None) -> Corpus:
        """By default the study's. It is named after the first thing in it, and numbered if another has that name."""
        given = given or self.settings.corpus
        settings = CorpusSettings.of(given.model_dump(include=set(CorpusSettings.model_fields), exclude_unset=True))
        if same := [corpus for corpus in self.corpora.values() if corpus.settings == settings]:
            return same[0]
        wiki = [settings.wikipedia.wiki] if settings.wikipedia else []
        first = [*wiki, *settings.sources, *(path.stem for path in settings.paths), ""][0]
        name = label(first.lower()[:24].strip("-_.") or "text")
        if name in self.corpora:
            name = f"{name}-{len(self.corpora) + 1}"
        self.corpora[name] = Corpus(name, settings, self.files)
        return self.corpora[name]
