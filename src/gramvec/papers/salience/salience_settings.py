"""The `salience:` section of a study. The defaults are the paper's own."""

from pydantic import PositiveFloat, PositiveInt

from gramvec.papers.overrides import Ascending, CbowOverrides, Dim
from gramvec.settings import Settings


class SaliencePaper(Settings):
    max_tokens: PositiveInt | None = None
    """Words to take from the start of the corpus."""
    model: CbowOverrides = {}
    """Model settings that replace the paper's, such as `min_count`."""
    dim: Dim = 200
    """Size of the vectors in the sweep of rates."""
    rates: Ascending[PositiveFloat] = (0.001, 0.002, 0.005, 0.01, 0.02, 0.04, 0.1)
    """Learning rates of the pairs in that sweep."""
    dims: Ascending[Dim] = tuple(range(50, 501, 50))
    """Sizes of the vectors in the sweep of dimensions."""
    rate: PositiveFloat = 0.01
    """Learning rate of the pairs in that sweep."""
