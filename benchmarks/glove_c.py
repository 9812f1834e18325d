"""Stanford's GloVe programs, which leave their vectors as `theirs.txt` beside the text."""

from pathlib import Path
from typing import Any

from benchmarks.harness import Timing, located, timed_command


class GloveC:
    """Counts once, and can then train many times."""

    def __init__(self, text: Path, settings: dict[str, Any]) -> None:
        self._text, self._settings = text, settings
        self.vocabulary = self._call("vocab_count", f"-min-count {settings['min_count']}", text, "vocab")
        self.counting = self._call("cooccur", f"-vocab-file vocab -window-size {settings['window']}", text, "counts")
        self.counting += self._call("shuffle", "-seed 1", text.with_name("counts"), "shuffled")

    def _call(self, program: str, options: str, source: Path, out: str) -> Timing:
        with source.open("rb") as stdin, self._text.with_name(out).open("wb") as stdout:
            command = located("GRAMVEC_GLOVE") / program, *options.split()
            return timed_command(*command, stdin=stdin, stdout=stdout, cwd=self._text.parent)

    def _train(self, threads: int, epochs: int) -> Timing:
        files = "-input-file shuffled -vocab-file vocab -save-file theirs"
        model = "-vector-size {dim} -x-max {x_max} -seed 1".format(**self._settings)
        return self._call("glove", f"{files} {model} -iter {epochs} -threads {threads}", self._text, "log")

    def whole(self, threads: int, epochs_run: int | None = None) -> Timing:
        """From the text to the vectors. With `epochs_run`, the other epochs are taken to last as long as those."""
        epochs = self._settings["epochs"]
        training = self._train(threads, epochs_run or epochs)
        if epochs_run:
            an_epoch = (training.seconds - self._train(threads, 0).seconds) / epochs_run
            training += Timing(an_epoch * (epochs - epochs_run), 0)
        return self.vocabulary + self.counting + training
