"""The table of a study's own models."""

from pathlib import Path

from gramvec.pipeline.knowledge import dictionaries, pair_steps
from gramvec.pipeline.step import Step
from gramvec.study.evidence import SIMILARITY_SETS, artefact, corpus_note, data_notes, measure_step, set_titles
from gramvec.study.study import Study

SETS = (*SIMILARITY_SETS, "men-test")
QUESTIONS = ("google-analogies",)
COMMONEST = 30_000  # words that analogies are asked and answered in


def _dictionaries(study: Study) -> list[Step | Path]:
    """The pairs that any of the models gets from outside the corpus, so that all are scored on the same rest."""
    files: dict[str | Path, Step | Path] = {}
    for model in study.models.values():
        for file in pair_steps(study.corpus, model):
            if isinstance(file, Path):
                files[file] = file
            elif any(need.stage in dictionaries().values() for need in file.needs):
                files[file.key] = file
    return list(files.values())


def scores(study: Study) -> Step:
    linked, measured = _dictionaries(study), {}
    for name in study.models:
        seeds = {step.key: step for step in (study.model_step(name, seed) for seed in study.seeds)}
        measured[name] = [
            measure_step(
                study.sources, step, sets=SETS, questions=QUESTIONS, phrases=["bird"], linked=linked, restrict=COMMONEST
            )
            for step in seeds.values()
        ]
    notes = [f"Analogies are Google's questions within the {COMMONEST:,} commonest words."]
    if linked:
        notes.append("Unlinked pairs are those that no dictionary or pair file of any of these models relates.")
    notes += [corpus_note(study.corpus), *data_notes(study.sources, [*SETS, *QUESTIONS, "bird"])]
    return artefact("report.scores_table:scores", {"scores": measured}, titles=set_titles(study.sources), notes=notes)
