"""Export as a folder that model2vec and sentence-transformers load, and whose sentence vectors point as `embed`'s do.

Both take the mean of a text's rows, so each row holds all that its token adds: its weight, the evening, and for a
phrase its words too. Neither can guess, so an unknown word adds nothing.
"""

import json
import os
import re
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import save

from gramvec.errors import GramvecError
from gramvec.files import atomic, own_folder
from gramvec.modes import RELEASED_WORDS, Normalization, mode_and_language
from gramvec.text.boundaries import AFTER_ELISION, ELIDED, ELIDING
from gramvec.text.folding import DOTLESS_I
from gramvec.text.unspaced import UNSPACED
from gramvec.vectors.embedding import Embedder

_UNKNOWN = "[UNK]"
_FILES = ("config.json", "model.safetensors", "modules.json", "tokenizer.json")
_MODULES = [
    {"idx": 0, "name": "0", "path": ".", "type": "sentence_transformers.models.StaticEmbedding"},
    {"idx": 1, "name": "1", "path": "1_Normalize", "type": "sentence_transformers.models.Normalize"},
]
_HAS_UNSPACED = re.compile(f"[{UNSPACED}]")

# Our rules for words, as near as the regular expressions of the `tokenizers` library come.
_OWN = r"[\p{L}\p{N}\p{M}]"
_JOINED = rf"{_OWN}+(?:(?:[-'_]|(?<=\p{{L}})[.:](?=\p{{L}})|(?<=\d)[.,](?=\d)){_OWN}+)*"
_UNICODE_WORD = rf"\p{{L}}(?:(?:\.\p{{L}})+\.|#)(?!{_OWN})|(?:[#@](?=\p{{L}}))?{_JOINED}(?:\+\+)?|\p{{So}}"
_WORDS = {
    "words": _UNICODE_WORD,
    "cased": _UNICODE_WORD,
    RELEASED_WORDS: rf"{_OWN}+(?:(?:[-']|(?<=\d)[.,](?=\d)){_OWN}+)*",
    "letters": r"[\p{L}\p{M}]+",
    "none": r"[^ ]+",
}


def write_model2vec(embedder: Embedder, folder: str | os.PathLike[str]) -> None:
    """Other files in the folder stay."""
    folder = Path(folder).expanduser()
    _check_folder(folder)
    vectors = embedder.vectors
    rows = np.flatnonzero(np.isin(vectors.kinds, ("word", "phrase"))).tolist()
    spellings: dict[str, int] = {}
    for row in rows:
        spellings.setdefault(_spelling(embedder, row), row)
    spellings.pop(_UNKNOWN, None)
    table = np.zeros((len(spellings) + 1, vectors.matrix.shape[1]), np.float32)
    embedder.fill_token_rows(list(spellings.values()), table[1:])

    lowers = _is_lower_case(embedder)
    files = {
        "config.json": {"model_type": "model2vec", "normalize": True, "max_length": None, "made_by": "gramvec"},
        "modules.json": _MODULES,
        "tokenizer.json": _tokenizer([_UNKNOWN, *spellings], vectors.normalization or "cased", lowers),
    }
    if not folder.exists():  # one that holds the user's files too stays open to be read as a corpus
        own_folder(folder)
    with atomic(folder / "model.safetensors") as partial:
        partial.write_bytes(save({"embeddings": table}))
        for name, content in files.items():
            partial.with_name(name).write_bytes(json.dumps(content, ensure_ascii=False).encode())


def _check_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise GramvecError(f"{folder}: is a file, and model2vec takes a folder")
    config = folder / "config.json"
    if not (config.is_file() and b'"made_by": "gramvec"' in config.read_bytes()):
        for name in _FILES:
            if (folder / name).exists():
                raise GramvecError(f"{folder / name}: exists and was not exported by gramvec, so it is not replaced")


def _spelling(embedder: Embedder, row: int) -> str:
    token = embedder.vectors.tokens[row]
    return token.replace("_", " ") if embedder.vectors.kinds[row] == "phrase" else token


def _is_lower_case(embedder: Embedder) -> bool:
    if normalization := embedder.vectors.normalization:
        return mode_and_language(normalization)[0] not in ("cased", "none")
    tokens = embedder.vectors.tokens
    return 100 * sum(token != token.lower() for token in tokens) < len(tokens)


def _tokenizer(tokens: list[str], normalization: Normalization, lowers: bool) -> dict[str, Any]:
    """Phrases, and words of unspaced scripts, are added tokens: the longest is taken before the rest is split."""
    mode = mode_and_language(normalization)[0]
    added = []
    for number, token in enumerate(tokens):
        is_unspaced = mode in ("words", "cased") and bool(_HAS_UNSPACED.search(token))
        if is_unspaced or " " in token:
            flags = {"single_word": not is_unspaced, "lstrip": False, "rstrip": False, "normalized": True}
            added.append({"id": number, "content": token, **flags, "special": False})
    return {
        "version": "1.0",
        "truncation": None,
        "padding": None,
        "added_tokens": added,
        "normalizer": {"type": "Sequence", "normalizers": _normalizers(normalization, lowers)},
        "pre_tokenizer": {"type": "Split", "pattern": {"Regex": _WORDS[mode]}, "behavior": "Removed", "invert": True},
        "post_processor": None,
        "decoder": None,
        "model": {"type": "WordLevel", "vocab": {token: at for at, token in enumerate(tokens)}, "unk_token": _UNKNOWN},
    }


def _normalizers(normalization: Normalization, lowers: bool) -> list[dict[str, Any]]:
    def replace(pattern: str, content: str) -> dict[str, Any]:
        return {"type": "Replace", "pattern": {"Regex": pattern}, "content": content}

    mode, language = mode_and_language(normalization)
    if mode == "none":
        return [replace(r"[ \t-\r]+", " ")]
    steps = [{"type": "NFKC"}, replace("[\u00ad\u200e\u200f\ufeff]", ""), replace("\u2019", "'")]
    if lowers:
        steps += [replace("I", "\u0131")] * (language in DOTLESS_I)
        steps += [replace("\u0130", "i"), replace(r"(?<=\p{L})\u03a3(?!\p{L})", "\u03c2"), {"type": "Lowercase"}]
    if mode == "letters":
        steps.append(replace(r"(?<=\p{L})['-](?=\p{L})", " "))
    else:
        ending = r"\p{L}+" if language in DOTLESS_I else "[sS]"
        steps.append(replace(rf"(?<=[\p{{L}}\p{{N}}.])'{ending}(?!{_OWN})", " "))
    if mode in ("words", "cased") and language in ELIDING:
        articles = "|".join(rf"(?<=\b{article})" for article in ELIDED)
        steps.append(replace(rf"(?i)(?='[{AFTER_ELISION}])(?:{articles})'", " "))
    return [*steps, replace(r"\s+", " ")]
