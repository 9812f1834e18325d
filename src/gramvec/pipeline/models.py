"""The steps from a corpus to a model. Each takes only the settings that it depends on, so models share the rest."""

from collections.abc import Callable

from gramvec.errors import GramvecError
from gramvec.pipeline.corpora import Corpus
from gramvec.pipeline.knowledge import pair_steps
from gramvec.pipeline.step import Input, Step, in_dependency_order
from gramvec.settings import UNREFINED, Model, Phrasing, Reading

_PARTS_A_SHARD = 8


def _shards(step: Step) -> int:
    """Counting is split into more jobs as the corpus has more parts. No result depends on it."""
    return -(-sum(need.stage == "corpus.encode:encode_part" for need in in_dependency_order([step])) // _PARTS_A_SHARD)


def stream_step(corpus: Corpus, model: Model) -> Step:
    parts = [
        Step(
            "corpus.encode:encode_part",
            {"files": part.files},
            {"reading": part.reading, "normalize": model.normalize},
            ".bin",
        )
        for part in corpus.parts(model.part(Reading))
    ]
    params = {"normalize": model.normalize, "max_tokens": corpus.max_tokens}
    return Step("corpus.gather:gather_stream", {"parts": parts}, params)


def gram_count_steps(stream: Step, longest: int) -> list[Step]:
    shards = _shards(stream)
    return [
        Step(
            "grams.count:count_grams",
            {"stream": stream},
            {"longest": longest, "shard": shard, "shards": shards},
            ".npy",
        )
        for shard in range(shards)
    ]


def grams_step(corpus: Corpus, model: Model) -> Step:
    stream = stream_step(corpus, model)
    counts = gram_count_steps(stream, model.phrase_length) if model.phrases else []
    return Step("grams.choose:choose_grams", {"stream": stream, "counts": counts}, {"phrasing": model.part(Phrasing)})


def tokens_step(corpus: Corpus, model: Model) -> Step:
    seed = model.seed if model.phrases else 0  # words alone have one tokenizing
    return Step("grams.tokenize:tokenize", {"grams": grams_step(corpus, model)}, {"seed": seed})


def cooccurrence_steps(signals: Step, window: int) -> list[Step]:
    bands = _shards(signals)
    return [
        Step(
            "training.cooccurrence:count_cooccurrence",
            {"signals": signals},
            {"window": window, "band": band, "bands": bands},
        )
        for band in range(bands)
    ]


def glove_step(signals: Step, model: Model) -> Step:
    if model.knowledge:
        raise GramvecError("knowledge needs the method cbow or skipgram, not glove")
    inputs: dict[str, Input] = {"signals": signals, "bands": cooccurrence_steps(signals, model.effective_window)}
    return Step("training.glove:train_glove", inputs, {"model": model}, ".safetensors")


def _joint_step(corpus: Corpus, model: Model) -> Step:
    inputs: dict[str, Input] = {"grams": grams_step(corpus, model), "pairs": pair_steps(corpus, model)}
    plain = model.model_copy(update=UNREFINED)
    trained = Step("training.joint:train_joint", inputs, {"model": plain}, ".safetensors")
    if plain == model:
        return trained
    return Step(
        "training.refine:refine_vectors",
        {"trained": trained, "pairs": inputs["pairs"]},
        {"model": model},
        ".safetensors",
    )


_METHODS: dict[str, Callable[[Corpus, Model], Step]] = {
    "cbow": _joint_step,
    "skipgram": _joint_step,
    "glove": lambda corpus, model: glove_step(tokens_step(corpus, model), model),
}


def model_step(corpus: Corpus, model: Model) -> Step:
    """The finished vectors."""
    return _METHODS[model.method](corpus, model)
