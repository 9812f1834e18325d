"""Short names for settings, which stand as wildcards in the paths of a study's work."""

import re
from pathlib import PurePath
from typing import Any

from gramvec.pipeline.stage import digest

_LONGEST = 48


def label(*words: str, **settings: Any) -> str:
    """Such as `importance_max-vocabulary-400k`. A digest ends any that loses detail, so each is unique."""
    spelled = "_".join([*words, *(_spelled(name, value) for name, value in settings.items() if value is not None)])
    plain = re.sub(r"[^a-z0-9_.-]+", "-", spelled.lower())[:_LONGEST].strip("-_.")
    if plain == spelled and not any(isinstance(value, PurePath) for value in settings.values()):
        return plain or "default"
    return f"{plain or 'named'}-{digest(ascii((words, settings)))[:6]}"


def _spelled(name: str, value: Any) -> str:
    name = name.replace("_", "-")
    if isinstance(value, bool):
        return name if value else f"no-{name}"
    if isinstance(value, int) and value and value % 1000 == 0:
        value = f"{value // 10**6}m" if value % 10**6 == 0 else f"{value // 1000}k"
    return f"{name}-{value.stem if isinstance(value, PurePath) else value}"
