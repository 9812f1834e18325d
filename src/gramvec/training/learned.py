"""Whether a run learned anything. One that did not would save its random start as if it were vectors."""

from gramvec.errors import GramvecError
from gramvec.progress import log

_LEAST_FALL = 0.15  # of the untrained loss; sound runs lose a third or more
_SOUND_RATES = (0.005, 0.3)


def require_learning(losses: list[float], untrained: float, rate: float, epochs_chosen: bool) -> None:
    """A brief run that the user asked for, as in a trial of a pipeline, only gets a warning."""
    last = [loss for loss in losses if loss][-1]
    if last < (1 - _LEAST_FALL) * untrained:
        return
    outcome = f"(the loss went from {untrained:.4g} to {last:.4g})"
    lowest, highest = _SOUND_RATES
    if not lowest <= rate <= highest:
        raise GramvecError(f"training learned nothing {outcome}; {'lower' if rate > highest else 'raise'} the rate")
    if not epochs_chosen:
        raise GramvecError(f"training learned nothing {outcome}; add text, or raise epochs or sample")
    log.warning("Training learned next to nothing %s; raise epochs, or add text", outcome)
