"""Reading an averaged perceptron's weights: NLTK's JSON files, or TextBlob's pickle."""

import io
import json
import math
import pickle
from pathlib import Path
from typing import Any, NamedTuple

from gramvec.corpus.archives import members
from gramvec.errors import GramvecError


class Perceptron(NamedTuple):
    weights: dict[str, dict[str, float]]  # by feature, then by tag
    tagdict: dict[str, str]  # words that always take one tag
    classes: list[str]


class _SetsOnly(pickle.Unpickler):
    """A pickle runs code only through the classes that it names."""

    def find_class(self, module: str, name: str) -> Any:
        if module in ("builtins", "__builtin__") and name == "set":
            return set
        raise pickle.UnpicklingError(f"it asks for {module}.{name}, and only plain data is loaded")


def read_perceptron(path: Path) -> Perceptron:
    """From a folder or archive that holds one model, or from the pickle itself."""
    try:
        if files := {name.split(".")[-2]: data for name, data in members(path, "*perceptron_tagger*.json")}:
            parts = [json.loads(files[part]) for part in Perceptron._fields]
        elif pickles := list(members(path, "*.pickle")):
            parts = _SetsOnly(io.BytesIO(pickles[0][1])).load()
        else:
            raise GramvecError(f"{path} holds no tagger: expected averaged_perceptron_tagger_eng.*.json or a pickle")
        weights, tagdict, classes = parts
        if not math.isfinite(sum(sum(by_tag.values()) for by_tag in weights.values())):
            raise ValueError("a weight is not finite")
        return Perceptron(dict(weights), dict(tagdict), sorted(classes))
    except KeyError as error:
        raise GramvecError(f"{path} lacks the tagger's {error.args[0]} file") from None
    except (AttributeError, EOFError, TypeError, ValueError, pickle.UnpicklingError) as error:
        raise GramvecError(f"cannot read the tagger in {path}: {error}") from None
