"""The steps from a corpus to a model. Each takes only the settings that it depends on, so models share the rest."""

from gramvec.errors import GramvecError
from gramvec.methods import METHODS
from gramvec.pipeline.corpora import Corpus
from gramvec.pipeline.knowledge import pair_steps
from gramvec.pipeline.step import Input, Step
from gramvec.settings import UNREFINED, Model, Phrasing, Reading

_PARTS_A_SHARD, _WORDS_A_SHARD = 16, 80_000_000
_MOST_SHARDS = 8  # each scans the whole stream, and some stages keep a file open for each
_OF_WORDS = {"min_count", "max_vocabulary", "phrases", "keep_phrases"}


def shards_of(corpus: Corpus, model: Model) -> int:
    """Counting and annotating are split into more jobs as the corpus has more parts. No result depends on it."""
    by_parts = -(-len(corpus.parts(model.part(Reading))) // _PARTS_A_SHARD)
    return min(by_parts, -(-(corpus.max_tokens or 2**62) // _WORDS_A_SHARD), _MOST_SHARDS)


def stream_step(corpus: Corpus, model: Model) -> Step:
    params = {"normalize": model.normalization, "max_tokens": corpus.max_tokens}
    return Step(
        "corpus.gather:gather_stream", {"parts": corpus.encoded(model.part(Reading), model.normalization)}, params
    )


def gram_count_steps(corpus: Corpus, model: Model) -> list[Step]:
    inputs, shards = {"stream": stream_step(corpus, model)}, shards_of(corpus, model)
    params = [{"longest": model.phrase_length, "shard": shard, "shards": shards} for shard in range(shards)]
    return [Step("grams.count:count_grams", inputs, each, ".int64") for each in params]


def grams_step(corpus: Corpus, model: Model) -> Step:
    counts = gram_count_steps(corpus, model) if model.phrases else []
    phrasing = model.part(Phrasing) if model.phrases else Phrasing(**model.model_dump(include=_OF_WORDS))
    return Step(
        "grams.choose:choose_grams", {"stream": stream_step(corpus, model), "counts": counts}, {"phrasing": phrasing}
    )


def tokens_step(corpus: Corpus, model: Model) -> Step:
    seed = model.seed if model.phrases else 0  # words alone have one tokenizing
    return Step("grams.tokenize:tokenize", {"grams": grams_step(corpus, model)}, {"seed": seed})


def cooccurrence_steps(corpus: Corpus, model: Model, signals: Step) -> list[Step]:
    bands = shards_of(corpus, model)
    params = [{"window": model.effective_window, "band": band, "bands": bands} for band in range(bands)]
    return [Step("training.glove.cooccurrence:count_cooccurrence", {"signals": signals}, each) for each in params]


def step_on_counts(corpus: Corpus, model: Model, signals: Step) -> Step:
    if model.knowledge:
        others = " or ".join(name for name, method in METHODS.items() if not method.on_counts)
        raise GramvecError(f"knowledge needs the method {others}, not {model.method}")
    inputs: dict[str, Input] = {"signals": signals, "bands": cooccurrence_steps(corpus, model, signals)}
    return Step(METHODS[model.method].stage, inputs, {"model": model}, ".safetensors")


def _step_on_text(corpus: Corpus, model: Model) -> Step:
    inputs: dict[str, Input] = {"grams": grams_step(corpus, model), "pairs": pair_steps(corpus, model)}
    plain = model.model_copy(update=UNREFINED)
    params = {"model": plain, "keep_outputs": bool(model.output_mix)}
    trained = Step(METHODS[model.method].stage, inputs, params, ".safetensors")
    if not (model.output_mix or model.whiten or model.spelling_mix or (model.knowledge and plain != model)):
        return trained
    return Step(
        "training.refining.refine:refine_vectors", {"trained": trained, **inputs}, {"model": model}, ".safetensors"
    )


def model_step(corpus: Corpus, model: Model) -> Step:
    """The finished vectors."""
    if METHODS[model.method].on_counts:
        return step_on_counts(corpus, model, tokens_step(corpus, model))
    return _step_on_text(corpus, model)
