"""The names that other tools give our settings get the right advice."""

import re
from pathlib import Path

import pytest

import gramvec
from gramvec.cli.options import flag_of


def test_each_gensim_keyword_of_the_switching_table_is_pointed_to_its_setting():
    page = (Path(__file__).parents[2] / "docs/switching.md").read_text("utf-8")
    rows = re.findall(r"^\| `(--[\w-]+)[^|]*\|[^|]*\| `([a-z_]+)(?:=\d)?`", page, re.MULTILINE)
    differing = [(flag, keyword) for flag, keyword in rows if flag != flag_of(keyword)]
    assert len(differing) >= 7
    for flag, keyword in differing:
        with pytest.raises(gramvec.GramvecError, match=f"did you mean '{flag[2:].replace('-', '_')}'"):
            gramvec.train(["a b"], **{keyword: 1})


def test_a_keyword_that_we_lack_is_not_taken_for_a_typo():
    with pytest.raises(gramvec.GramvecError, match="'min_alpha'; the rate falls to 0"):
        gramvec.train(["a b"], min_alpha=0.001)


@pytest.mark.parametrize(
    ("option", "advice"), [("--vector-size", "--dim"), ("--workers", "--threads"), ("--hs", "softmax")]
)
def test_the_command_gives_the_same_advice(command, option, advice):
    result = command("train", "my-text", "-o", "v.vec", option, "1")
    assert result.status == 2 and advice in result.err
