# The study, the folders of its work, and the functions that rules use to name their inputs.

import re
from functools import cache
from importlib.resources import files as package_files
from pathlib import Path

from snakemake.iocontainers import Wildcards

from gramvec.papers.evidence import data_notes, published, set_titles
from gramvec.papers.gram import appendix_experiments, gram_experiments
from gramvec.papers.salience import salience_experiments
from gramvec.pipeline import portions, starts
from gramvec.pipeline.stage import digest, stamps
from gramvec.provenance import code_digest, imported_by
from gramvec.settings import Phrasing, Reading
from gramvec.settings.grouping import Grouping
from gramvec.sources.catalogue import declared
from gramvec.sources.origins import Bundle, Download, Member, Mix
from gramvec.study import artefacts
from gramvec.study.keys import StudySettings
from gramvec.study.pruning import unused
from gramvec.study.source_files import dump_label
from gramvec.study.study import Study
from gramvec.workflow import lifecycle
from gramvec.workflow.lineage import jobs_behind
from gramvec.workflow.resources import Machine

with lifecycle.one_line_errors():
    study = Study(StudySettings.of(dict(config)))
    MADE_BY = {kind: study.files.made_by(kind) for kind in (Download, Member, Bundle, Mix)}
lifecycle.enter(workflow, study.folder)
machine = Machine(workflow, study)
gram, appendix, salience, sources = study.gram, study.appendix, study.salience, study.files

RESULTS = study.folder
WORK, LOGS, BENCHMARKS = RESULTS / "work", RESULTS / "logs", RESULTS / "benchmarks"
CORPUS = WORK / "corpora/{corpus}"
TEXT = CORPUS / "text-{text}"
GRAMS = TEXT / "grams-{phrasing}"
SIGNALS = GRAMS / "{signals}"
MODEL = WORK / "models/{model}"

DUMPS = {dump_label(corpus.dump): corpus.dump for corpus in study.corpora.values() if corpus.dump}
TESTS = {"standard": artefacts.STANDARD_TESTS, "gram": gram_experiments.TESTS, "appendix": appendix_experiments.TESTS}


def one_of(names):
    """A wildcard constraint."""
    return "|".join(map(re.escape, dict.fromkeys(names))) or "(?!)"


def labels(wildcard, which=lambda run: True):
    """A constraint to the values that a wildcard has among some of the study's models."""
    return one_of(run.wildcards[wildcard] for run in study.runs.values() if which(run))


wildcard_constraints:
    corpus=labels("corpus"),
    text=labels("text"),
    phrasing=labels("phrasing"),
    signals=labels("signals"),
    lists=labels("lists"),
    normalization=labels("normalization"),
    model=one_of([*study.runs, *gram.outside]),
    comparison=one_of(study.compared),
    dump=one_of(DUMPS),
    suffix=r"[\w.]+",
    part=r"\d+",
    shard=r"\d+",
    shards=r"\d+",


# Settings


def run_at(wildcards):
    """A model of the study that has these wildcards. Its `model` holds the settings that they stand for."""
    return study.run_at(wildcards)


def as_param(settings):
    """With every default filled in, so that a changed default counts as a changed param."""
    return settings.model_dump(mode="json") if settings else None


def version_of(name, *modules, files=lambda wildcards: []):
    """A param that changes with the package's code behind a rule's script, and with the user's files that it reads.

    Snakemake itself sees neither imported code, nor a file that is replaced by an older one.
    """

    def version(wildcards):
        own = getattr(rules, name).rule
        with workflow.sourcecache.open(own.basedir.join(own.script)) as script:
            code = code_digest(*sorted(imported_by(script.read())), *modules)
        read = [*own.expand_input(dict(wildcards.items()))[0], *files(wildcards)]
        return digest(code, stamps(Path(file) for file in read if Path(file).exists() and not is_made(file)))

    return version


def is_made(file):
    """Whether a rule makes this file, one of ours or of a workflow that uses ours."""
    return Path(file).is_relative_to(RESULTS) or any(rule.is_producer(str(file)) for rule in others_rules())


@cache
def others_rules():
    return [rule for rule in workflow.rules if not all(Path(file).is_relative_to(RESULTS) for file in rule.output)]


def check_inputs():
    """Name a fault in the user's files in one line. Call it when all rules are known, since one may make them."""
    if workflow.is_main_process:
        with lifecycle.one_line_errors():
            study.check_files(is_made)


# The parts of a corpus


def listed(run):
    """The run, once the parts of its corpus are known."""
    if run.corpus.dump:
        checkpoints.list_dump.get(dump=dump_label(run.corpus.dump))
    if any(map(is_made, run.corpus.paths)):
        checkpoints.await_corpus.get(corpus=run.corpus.name)
    return run


def dumps_of(run):
    """The places of the parts that are dumps."""
    return [place for place, part in enumerate(listed(run).parts) if part.is_dump]


def needed_parts(run):
    """The places of the parts that hold the run's words. Dumps are extracted in waves until they hold enough."""
    dumps, count = dumps_of(run), 1
    while run.max_tokens and count < len(dumps) and not run.reading.where:
        counted = checkpoints.count_words.get(corpus=run.corpus.name, first=count).output.words
        if (words := int(Path(counted).read_text())) >= run.max_tokens:
            return range(dumps[count - 1] + 1)
        count = min(4 * count, -(-count * run.max_tokens // max(words, 1)))
    return range(len(run.parts))


def part_at(wildcards):
    return listed(run_at(wildcards)).parts[int(wildcards.part)]


def part_files(wildcards):
    """The files of one part, or for a dump the text that is extracted from it."""
    run, part = run_at(wildcards), part_at(wildcards)
    if part.is_dump:
        number = dumps_of(run).index(int(wildcards.part))
        return expand(rules.extract_dump.output.text, corpus=run.corpus.name, number=number)
    return part.files


def part_inputs(wildcards):
    """Snakemake takes braces in a name for a wildcard, and spends a millisecond on each input. So a part with such
    names or with very many files has only its newest as an input, and all of them in the param `files`."""
    files = part_files(wildcards)
    if len(plain := [file for file in files if "{" not in str(file)]) == len(files) <= 1000:
        return files
    return sorted(plain, key=lambda file: file.stat().st_mtime_ns)[-1:]


def other_part_files(wildcards):
    files = part_files(wildcards)
    return None if part_inputs(wildcards) == files else list(map(str, files))


def dump_file(wildcards):
    run = run_at(wildcards)
    return listed(run).parts[dumps_of(run)[int(wildcards.number)]].files[0]


def dump_parts(dump):
    """Each part's file and address, once they are listed."""
    checkpoints.list_dump.get(dump=dump_label(dump))
    return sources.dump_parts(dump)


def dump_part_remote(wildcards):
    return next(remote for file, remote in dump_parts(DUMPS[wildcards.dump]).items() if file.name == wildcards.file)


# The work behind a model


def work_of(run, pattern, **more):
    """A rule's output, with the run's wildcards filled in."""
    return expand(
        pattern, **{name: value for name, value in (run.wildcards | more).items() if f"{{{name}}}" in pattern}
    )


def shards_of(run, pattern):
    shards = listed(run).shards
    return work_of(run, pattern, shard=range(shards), shards=shards)


def lattice_of(run):
    return work_of(run, rules.choose_grams.output.grams)


def gram_counts_of(run):
    return shards_of(run, rules.count_grams.output.counts) if run.model.phrases or run.features else []


def signals_of(run):
    return work_of(run, rules.tokenize.output.signals)


def bands_of(run):
    """Counts stay if one of the study's own models reads them, so that it can be trained again without counting."""
    same = study.runs_at({name: run.wildcards[name] for name in ("corpus", "text", "phrasing", "signals", "window")})
    kept = any(other.own and other.on_counts for other in same)
    return shards_of(run, (rules.count_cooccurrence if kept else rules.count_paper_cooccurrence).output.band)


def pairs_of(run, lists=True):
    """The files of related words that a model is trained on."""
    files = []
    for name in run.knowledge:
        if isinstance(name, Path):
            files.append(name)
        elif lists or name != portions.LISTS:
            knowledge = run.wildcards["lists"] if name == portions.LISTS else name
            files += work_of(run, rules.number_terms.output.terms, knowledge=knowledge)
    return files


def list_parts(wildcards):
    if wildcards.lists == "lists-ukwac":
        return [rules.extract_tagged_lists.output.lists]
    return expand(rules.extract_lists.output.lists, lists=wildcards.lists, part=needed_parts(run_at(wildcards)))


def ukwac_encoding():
    corpus = study.runs[salience_experiments.LISTS_MODEL].corpus
    return corpus.reading(Reading(encoding=declared("ukwac").encoding)).encoding


def vectors_of(name):
    """The finished vectors of one of the study's models, or those that `gram.outside` names."""
    if place := gram.outside.get(name):
        return sources.source_or_file(place)
    if study.runs[name].model.init:
        return rules.merge_with_start.output.vectors.format(model=name)
    return trained_vectors_of(name)


def trained_vectors_of(name):
    if portions.is_refined(study.runs[name].model):
        return rules.refine_vectors.output.vectors.format(model=name)
    return rules.train_glove.output.vectors.format(model=study.trainer_of(name).name)


def linked_pairs(wildcards):
    """The pairs that any of the study's own models gets from outside the corpus, so that all are scored on the rest."""
    own = [run for run in study.runs.values() if run.own and wildcards.tests == "standard"]
    return list(dict.fromkeys(file for run in own for file in pairs_of(run, lists=False)))


def scores_of(models, tests):
    return expand(rules.score_model.output.scores, tests=tests, model=list(models))


# Models with `init`


def start_of(run):
    """The vectors that a model starts from, in our format, if it has any."""
    if (init := run.model.init) is None:
        return []
    if init in study.seeded:
        return vectors_of(init)
    if starts.is_ours(init):
        return Path(init).expanduser()
    return rules.read_start.output.vectors.format(model=study.trainer_of(run.name).name)


def outside_start(wildcards):
    init = run_at(wildcards).model.init
    return sources[init] if starts.is_source(init) else starts.file_and_member(init)[0]


# Comparisons


def compared(wildcards):
    """The run whose text and vectors a comparison uses."""
    return listed(study.compared[wildcards.comparison])


def files_with_readings(wildcards):
    """Each file of a comparison's text, with the way to read it."""
    run = compared(wildcards)
    return [
        (file, run.parts[part].reading)
        for part in needed_parts(run)
        for file in part_files(Wildcards(fromdict=run.wildcards | {"part": part}))
    ]


# Final files


def table(name):
    """A table's outputs."""
    return {kind: report(RESULTS / f"tables/{name}.{kind}", category="Tables") for kind in ("csv", "md", "tex")}


def figure(name):
    """A figure's outputs: its numbers, its picture in two forms, and its caption."""
    kinds = ("csv", "png", "pdf", "md")
    return {kind: report(RESULTS / f"figures/{name}.{kind}", category="Figures") for kind in kinds}


def files_of(names):
    return [str(file) for name in names for file in (table if name in artefacts.TABLES else figure)(name).values()]


def downloads(wildcards):
    files = sources.files(name for name in MADE_BY[Download] if name in study.wanted_sources)
    files += [file for run in study.wanted_runs if run.corpus.dump for file in dump_parts(run.corpus.dump)]
    return list(dict.fromkeys(files))


def jobs_to_report(wildcards, input):
    """As this param takes `input`, new timings do not rerun the report."""
    return jobs_behind(workflow.rules, input, dict(zip(study.wanted_models, input.vectors)))


def unused_files():
    records = [file for rule in workflow.rules for file in (*rule.log, rule.benchmark) if file]
    patterns = [CORPUS, TEXT, GRAMS, SIGNALS / "window-{window}", MODEL, SIGNALS / "stream"]
    patterns += [rules.gather_lists.output.entries, rules.score_model.output.scores]
    patterns += [file for file in records if Path(file).is_relative_to(RESULTS)]
    return list(map(str, unused(study, patterns)))
