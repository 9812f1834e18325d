import pytest
from stages import lattice_of

from gramvec.grams.tokenize import RandomTokenizer


@pytest.mark.parametrize("ranking", ["importance", "frequency"])
@pytest.mark.parametrize(("settings", "weights"), [({}, [1, 10, 13]), ({"join_weight": 2, "join_step": 5}, [1, 2, 7])])
def test_lengths_are_drawn_by_count_times_weight(tmp_path, ranking, settings, weights):
    text = "red fox runs\n" * 40 + "red fox\n" * 20 + "red\nfox\nruns\n" * 60 + "red a\nb fox\nc d e f\n" * 2
    lattice = lattice_of(tmp_path, text, ranking=ranking, phrase_share=0.8, **settings)
    _, counts, chances = zip(*RandomTokenizer(lattice.folder).choices("red fox runs")[0], strict=True)
    drawn = [count * weight for count, weight in zip(counts, weights, strict=True)]
    assert chances == pytest.approx([each / sum(drawn) for each in drawn])
