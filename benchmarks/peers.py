"""What a gensim user would write, in its fastest modes. Run as `python peers.py TASK ARGUMENTS...`.

Each task gives the seconds that it spared itself by doing only a share of the work, if any.
"""

import json
import sys
import time
from pathlib import Path

from gensim.models import KeyedVectors, Phrases, Word2Vec
from gensim.models.phrases import ENGLISH_CONNECTOR_WORDS, FrozenPhrases
from gensim.models.word2vec import LineSentence
from gensim.utils import tokenize
from scipy.linalg import orthogonal_procrustes

began = time.perf_counter()


def loaded() -> None:
    """Our Python calls are timed with the vectors in hand, and so are gensim's."""
    global began
    began = time.perf_counter()


def train(text: str, out: str, settings: str, epochs_run: str = "") -> float:
    options = json.loads(settings)
    model = Word2Vec(corpus_file=text, **options | {"epochs": int(epochs_run or options["epochs"])})
    model.wv.save_word2vec_format(out, binary=True)
    return model.total_train_time * (options["epochs"] / model.epochs - 1)


def continue_training(start: str, text: str, out: str, epochs: str) -> float:
    model = Word2Vec.load(start)
    model.build_vocab(corpus_file=text, update=True)
    model.train(corpus_file=text, total_words=model.corpus_total_words, epochs=1)
    model.wv.save_word2vec_format(out, binary=True)
    return model.total_train_time * (int(epochs) - 1)


def phrases(text: str, out: str) -> None:
    """Two passes, for phrases of three words."""
    pairs = Phrases(LineSentence(text)).freeze()
    triples = Phrases(pairs[LineSentence(text)]).freeze()
    write_lines(out, triples[pairs[LineSentence(text)]])


def terms(text: str, out: str) -> None:
    """One pass, which lets words such as "of" stand inside a phrase."""
    phrases = Phrases(LineSentence(text), min_count=5, threshold=10, connector_words=ENGLISH_CONNECTOR_WORDS)
    write_lines(out, phrases.freeze()[LineSentence(text)])


def clean(text: str, out: str) -> None:
    with Path(text).open(encoding="utf-8") as lines:
        write_lines(out, (tokenize(line, lowercase=True) for line in lines if not line.startswith("<")))


def write_lines(out: str, lines) -> None:
    with Path(out).open("w", encoding="utf-8") as file:
        file.writelines(" ".join(line) + "\n" for line in lines)


def evaluate(model: str, questions: str, restrict: str, *sets: str) -> None:
    vectors = KeyedVectors.load(model, mmap="r")
    loaded()
    for pairs in sets:
        vectors.evaluate_word_pairs(pairs, restrict_vocab=len(vectors))
    vectors.evaluate_word_analogies(questions, restrict_vocab=int(restrict))


def neighbors(model: str, *tokens: str) -> None:
    vectors = KeyedVectors.load(model, mmap="r")
    loaded()
    print([vectors.most_similar(token) for token in tokens], file=sys.stderr)


def analogy(model: str, a: str, b: str, c: str) -> None:
    vectors = KeyedVectors.load(model, mmap="r")
    loaded()
    print(vectors.most_similar([b, c], [a]), file=sys.stderr)


def joiner(vectors: KeyedVectors) -> FrozenPhrases:
    """One pass, with the model's own phrases of two words."""
    frozen = Phrases().freeze()
    frozen.phrasegrams = {token: 2 * frozen.threshold for token in vectors.index_to_key if token.count("_") == 1}
    return frozen


def split(model: str, text: str, out: str) -> None:
    frozen, lines = joiner(KeyedVectors.load(model, mmap="r")), Path(text).read_text(encoding="utf-8").split("\n")
    loaded()
    write_lines(out, (frozen[list(tokenize(line, lowercase=True))] for line in lines))


def embed(model: str, text: str, step: str) -> float:
    vectors, lines = KeyedVectors.load(model), Path(text).read_text(encoding="utf-8").split("\n")
    frozen, share = joiner(vectors), lines[:: int(step)]
    loaded()
    for line in share:
        vectors.get_mean_vector(frozen[list(tokenize(line, lowercase=True))] or [""], pre_normalize=False)
    return (time.perf_counter() - began) * (sum(map(len, lines)) / sum(map(len, share)) - 1)


def align(reference: str, other: str, out: str) -> None:
    fixed, moved = KeyedVectors.load(reference), KeyedVectors.load(other)
    loaded()
    rows = [(moved.key_to_index[key], row) for key, row in fixed.key_to_index.items() if key in moved.key_to_index]
    own, theirs = map(list, zip(*rows, strict=True))
    turn, _ = orthogonal_procrustes(moved.get_normed_vectors()[own], fixed.get_normed_vectors()[theirs])
    moved.vectors = moved.vectors @ turn
    moved.save(out)


def export(model: str, out: str) -> None:
    vectors = KeyedVectors.load(model, mmap="r")
    loaded()
    vectors.save_word2vec_format(out, binary=out.endswith(".bin"))


def load(path: str, out: str) -> None:
    KeyedVectors.load_word2vec_format(path, binary=path.endswith(".bin")).save(out)


if __name__ == "__main__":
    spared = globals()[sys.argv[1]](*sys.argv[2:])
    print(time.perf_counter() - began, spared or 0)
