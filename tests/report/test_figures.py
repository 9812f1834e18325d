import csv
import itertools

import matplotlib
import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.image import imread

from gramvec.errors import GramvecError
from gramvec.job import Job
from gramvec.papers.gram import boxes
from gramvec.papers.gram.boxes import Box, Diagram, lanes
from gramvec.papers.gram.phrase_pca import SIZE, draw, figure_phrase_pca, plot_phrases, project
from gramvec.papers.gram.tokenization_figure import likeliest
from gramvec.report import figures
from gramvec.vectors.vectors import Vectors

TOKENS = ["give up", "quit", "step down", "give", "up", "step", "down", "$\\frac{x$", "=1+1", "<script>"]


def vectors(tokens=TOKENS, dim=6):
    return Vectors(tokens, np.random.default_rng(0).normal(size=(len(tokens), dim)))


def test_the_projection_is_the_pca_of_the_papers_points():
    model = vectors()
    projection = project(model, "give up", ["quit", "step down", "back down"])
    give, up, step, down = (model.unit[model.index[word]] for word in ("give", "up", "step", "down"))
    expected = {
        "give up": ("center", model.unit[0]),
        "quit": ("synonym", model.unit[1]),
        "step down": ("synonym", model.unit[2]),
        "give": ("center part", give),
        "up": ("center part", up),
        "give + up": ("center part", give + up),
        "avg(give, up)": ("center part", (give + up) / 2),
        "step": ("synonym word", step),
        "down": ("synonym word", down),
        "step + down": ("synonym combination", step + down),
        "avg(step, down)": ("synonym combination", (step + down) / 2),
    }
    assert [(point["term"], point["role"]) for point in projection.points] == [(t, r) for t, (r, _) in expected.items()]
    assert projection.missing == ["back down", "back"]
    matrix = np.array([vector for _, vector in expected.values()])
    variances, axes = np.linalg.eigh(np.cov(matrix.T))
    places = (matrix - matrix.mean(axis=0)) @ axes[:, :-3:-1]
    assert np.allclose(
        [(point["x"], point["y"]) for point in projection.points], places * np.sign(places[0]), atol=1e-3
    )
    assert projection.explained == pytest.approx(variances[:-3:-1] / variances.sum(), abs=1e-5)
    assert projection.points[1]["cosine_to_center"] == pytest.approx(model.unit[0] @ model.unit[1], abs=1e-4)


def test_labels_never_overlap_even_on_equal_points():
    tokens = [f"a rather long label {number}".replace(" ", "-") for number in range(30)]
    matrix = np.ones((30, 3))
    matrix[:5] = np.random.default_rng(1).normal(size=(5, 3))
    with figures.new_figure(*SIZE) as figure:
        draw(figure, project(Vectors(tokens, matrix), tokens[0], tokens[1:]), "")
        figure.canvas.draw()
        extents = [text.get_window_extent() for text in figure.axes[0].texts]
    assert len(extents) == 30
    assert not any(one.overlaps(other) for one, other in itertools.combinations(extents, 2))


def test_the_plot_has_the_papers_colours_and_names_what_is_missing():
    with figures.new_figure(*SIZE) as figure:
        draw(figure, project(vectors(), "give up", ["step down", "resign"]), "")
    colours = {text.get_text(): to_hex(text.get_color()) for text in figure.axes[0].texts}
    assert [colours[term] for term in ("give up", "step down", "give + up", "step", "step + down")] == [
        *(figures.RED, figures.DARK_BLUE, figures.PINK, figures.LIGHT_BLUE, figures.GREEN)
    ]
    assert [text.get_text() for text in figure.texts] == ["Not in the vocabulary: “resign”."]


@pytest.mark.parametrize("suffix", [".png", ".pdf", ".svg"])
def test_bytes_repeat_whatever_the_clock_and_the_users_style(tmp_path, monkeypatch, suffix):
    plot_phrases(vectors(), "quit", TOKENS[-3:], tmp_path / f"a{suffix}")  # as mathematics, the first would not parse
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    with matplotlib.rc_context({"text.usetex": True, "font.size": 20}):
        plot_phrases(vectors(), "quit", TOKENS[-3:], tmp_path / f"b{suffix}")
    assert (tmp_path / f"a{suffix}").read_bytes() == (tmp_path / f"b{suffix}").read_bytes()


def test_plot_refuses_what_it_cannot_draw(tmp_path):
    with pytest.raises(GramvecError, match=r"must end in \.png"):
        plot_phrases(vectors(), "quit", ["up"], tmp_path / "plot.doc")
    with pytest.raises(GramvecError, match=r"two known terms.*“resign”"):
        plot_phrases(vectors(), "quit", ["resign"], tmp_path / "plot.png")
    assert not list(tmp_path.iterdir())
    assert plot_phrases(vectors(dim=1), "quit", ["up", "resign"], tmp_path / "plot.png") == ["resign"]


def test_the_papers_figure_takes_the_model_that_has_the_centre(tmp_path):
    files = {"First": tmp_path / "first.safetensors", "Second": tmp_path / "second.safetensors"}
    vectors(TOKENS[1:]).save(files["First"])
    vectors(TOKENS[:2]).save(files["Second"])
    figure_phrase_pca(tmp_path / "f.csv", Job(), vectors=files, center="give up", synonyms=["quit", "step"], notes=[])
    assert "(Second; 6 dimensions)" in (tmp_path / "f.md").read_text(encoding="utf-8")
    with (tmp_path / "f.csv").open() as file:
        roles = {row["term"]: row["role"] for row in csv.DictReader(file)}
    assert roles == {"give up": "center", "quit": "synonym", "step": "missing", "give": "missing", "up": "missing"}


def test_a_figure_with_nothing_to_plot_keeps_its_size(tmp_path):
    vectors().save(model := tmp_path / "model.safetensors")
    figure_phrase_pca(tmp_path / "f.csv", Job(), vectors={"Gram": model}, center="unknown", synonyms=[], notes=[])
    assert imread(tmp_path / "f.png").shape[1] < 1.1 * SIZE[0] * figures.DPI


def test_the_likeliest_tokenizations_have_their_exact_chances():
    choices = [[("a", 9, 0.2), ("a b", 5, 0.5), ("a b c", 1, 0.3)], [("b", 9, 0.75), ("b c", 1, 0.25)], [("c", 9, 1.0)]]
    found = likeliest(choices, 9)
    assert [tokens for _, tokens in found] == [["a b", "c"], ["a b c"], ["a", "b", "c"], ["a", "b c"]]
    assert [chance for chance, _ in found] == pytest.approx([0.5, 0.3, 0.15, 0.05])
    assert likeliest(choices, 2) == found[:2]


def test_boxes_hold_their_text_and_do_not_overlap():
    spans = [(0, 1, "i"), (1, 1, "a"), (2, 1, "incomprehensibilities"), (0, 2, "a very long gram here"), (1, 2, "x y")]
    drawn = [Box(start, length, text, boxes.WORD, "detail\nin two lines") for start, length, text in spans]
    assert len(lanes(drawn)) == 3
    with figures.new_figure(1, 1) as figure:
        diagram = Diagram(figure, "Title", [("Band", drawn)], 0.1)
        figure.canvas.draw()
        frames = [patch.get_window_extent() for patch in diagram.axes.patches]
        texts = [text.get_window_extent() for text in diagram.axes.texts[2:]]
    assert not any(one.overlaps(other) for one, other in itertools.combinations(frames, 2))
    assert len(texts) == 2 * len(frames) == 10
    for at, text in enumerate(texts):
        assert frames[at // 2].contains(*text.min) and frames[at // 2].contains(*text.max)
