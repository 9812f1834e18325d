"""A comparison's page, in a browser."""

import numpy as np
import pandas as pd
import pytest
from browsing import ODD

from gramvec.report.comparison_page import write_comparison_page
from gramvec.vectors.vectors import Vectors

pytestmark = pytest.mark.slow

TERMS = ["energy", ODD[0], "union", "rare"]


class Findings:
    """Tables like a comparison's. "rare" is too rare in the last group, and "union" does not shift."""

    by, unit, ordered, groups, notes = ODD[2], "document", True, ["1900", ODD[1], "2000"], [ODD[3]]

    def __init__(self, q):
        self.q = q

    def __getitem__(self, group):
        terms = TERMS[:-1] if group == "2000" else TERMS
        return Vectors(terms, np.random.default_rng(self.groups.index(group)).normal(size=(len(terms), 4)))

    def sizes(self):
        return pd.DataFrame({"group": self.groups, "documents": 10, "words": 1000})

    def shifts(self):
        shift = np.array([0.4, 0.9, 0.1])
        table = {"term": TERMS[:3], "shift": shift, "low": shift - 0.1, "high": shift + 0.1, "p": 1e-4}
        return pd.DataFrame(table).head(len(self.q)).assign(q=self.q)

    def course(self, terms):
        return self._for_each(terms, shift=[0, np.nan, 0.5], low=[0, np.nan, 0.4], high=[0, np.nan, 0.6], per_million=7)

    def examples(self, terms):
        return self._for_each(terms, document=ODD[1], before=f"{ODD[0]} ", match="it", after=ODD[2])

    def changes(self, terms, n):
        return self._for_each(terms, neighbor="union")

    def _for_each(self, terms, **columns):
        return pd.concat(pd.DataFrame({"term": term, "group": self.groups, **columns}) for term in terms)


@pytest.fixture
def shown(visit, tmp_path):
    def show(q):
        write_comparison_page(Findings(q), tmp_path / "report.html")
        return visit(tmp_path / "report.html")

    return show


def test_each_shifted_term_has_its_neighbours_passages_and_course(shown):
    page = shown([0.001, 0.04999, 0.6])
    assert page.texts(".lead strong") == ["2"]
    assert page.texts("#shifts [dir]") == TERMS[:2]
    page.click("#by-size")
    page.click("#shifts a")
    assert page.texts("#question bdi") == [ODD[0]]
    assert page.texts(".finding p") == ["Its use differs. The shift is 0.90 (0.80 to 1.00); p < 0.001, q = 0.050."]
    assert page.lists() == [[token for token, _ in Findings([])[group].neighbors(ODD[0])] for group in Findings.groups]
    assert page.texts("blockquote") == [f"{ODD[0]} it{ODD[2]}{ODD[1]}"] * 3
    assert page.texts(".chart circle")[:2] == ["1900: 0", "2000: 0.5"]
    assert page.overflow_on_a_phone() == page.overflow_on_paper() == []


def test_other_terms_get_no_confident_number(shown):
    page = shown([0.001, 0.01, 0.6])
    page.look_up("union")
    assert page.texts(".finding strong") == ["No difference beyond chance. "]
    page.look_up("rare")
    assert "not tested" in page.texts(".finding")[0]
    assert "common enough in this group" in page.texts(".unknown")[0]


@pytest.mark.parametrize(("q", "lead"), [([0.5, 0.6, 0.7], "None of the 3 terms"), ([], "No term is common enough")])
def test_a_comparison_that_finds_nothing_says_so(shown, q, lead):
    assert lead in shown(q).texts(".lead")[0]
