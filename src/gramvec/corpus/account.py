"""What was read of a corpus, and what was left out."""

from collections import Counter
from dataclasses import dataclass, field

from gramvec.room import amount

MARKUP = "markup and URLs"  # counted in bytes
SKIPPED = "file{s} or folder{s} named above"


@dataclass
class Account:
    """Things are counted by their names, with {s} where the plural has one."""

    files: Counter[str] = field(default_factory=Counter)
    documents: Counter[str] = field(default_factory=Counter)
    left_out: Counter[str] = field(default_factory=Counter)
    # Settings that some file must bear out, each under the message to give if none does.
    borne_out: Counter[str] = field(default_factory=Counter)

    def add(self, counts: dict[str, dict[str, int]]) -> None:
        for name, counter in vars(self).items():
            counter.update(counts[name])

    def __str__(self) -> str:
        files, documents = _listed(self.files), _listed(self.documents)
        read = f"{files} ({documents})" if files and documents else files or documents or "no text"
        return f"in {read}; left out {_listed(self.left_out) or 'nothing'}"


def _listed(counts: Counter[str]) -> str:
    names = [
        f"{amount(count)} of {name}" if name == MARKUP else f"{count:,} {name.format(s='s' * (count != 1))}"
        for name, count in counts.items()
        if count > 0
    ]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
