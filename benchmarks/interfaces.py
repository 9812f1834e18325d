"""Timing a task through each of our interfaces, and a peer's script or program beside them."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from benchmarks.harness import GRAMVEC, THREADS, Timing, data_folder, quickest, timed, timed_command
from gramvec.files import remove

INTERFACES = ("python", "command", "workflow")


class Peer(NamedTuple):
    name: str
    whole: Timing  # as a program, to set beside our command and workflow
    inner: float  # seconds without start-up, to set beside our Python calls

    @classmethod
    def of(cls, name: str, timing: Timing) -> Peer:
        return cls(name, timing, timing.seconds)


@dataclass
class Row:
    task: str
    peer: Peer | None = None
    python: Timing | None = None
    command: Timing | None = None
    workflow: Timing | None = None
    note: str = ""
    scores: tuple[str, str] = "", ""  # ours and the peer's

    def record(self) -> dict[str, Any]:
        ours = {name: timing for name in INTERFACES if (timing := getattr(self, name))}
        record = {"task": self.task, **{name: round(timing.seconds, 4) for name, timing in ours.items()}}
        if self.peer:
            record |= {"peer": self.peer.name, "peer_inner": round(self.peer.inner, 4)}
            record |= {"peer_whole": round(self.peer.whole.seconds, 4), "peer_mib": round(self.peer.whole.peak_mib)}
        record |= {"scores": self.scores[0], "peer_scores": self.scores[1]}
        return record | {"mib": self.command and round(self.command.peak_mib), "note": self.note}


def peer_script(name: str, *arguments: Any) -> Peer:
    """Run a function of `peers.py` as a program. It prints its seconds, then any that it has left out by scaling."""
    timing = quickest(lambda: timed_command(sys.executable, Path(__file__).with_name("peers.py"), *arguments))
    inner, unmeasured = map(float, timing.value.stdout.split()[-2:])
    return Peer(name, Timing(timing.seconds + unmeasured, timing.peak_mib), inner + unmeasured)


def by_python(work: Callable[[], Any]) -> Timing:
    return quickest(lambda: timed(work))


def by_command(*arguments: Any, stdin: Path | None = None) -> Timing:
    text = {"input": stdin.read_bytes()} if stdin else {}
    return quickest(lambda: timed_command(GRAMVEC, *arguments, **text))


def by_workflow(folder: Path, study: dict[str, Any], target: str, given: str | None = None) -> Timing:
    """Make a file under results/, from nothing or from the target `given`."""
    (folder := folder / "workflow").mkdir(exist_ok=True)
    study = {"name": "timed", "data": str(data_folder()), "tables": [], "figures": [], **study}
    (folder / "study.yaml").write_text(yaml.safe_dump(study))

    def make(file: str) -> Timing:
        options = ["--cores", THREADS, "--configfile", "study.yaml"]
        return timed_command(GRAMVEC, "run", f"results/timed/{file}", *options, cwd=folder)

    def afresh() -> Timing:
        remove(folder / "results")
        remove(folder / ".snakemake")
        if given:
            make(given)
        return make(target)

    timing = afresh() if given else quickest(afresh)
    remove(folder / "results")
    return timing
