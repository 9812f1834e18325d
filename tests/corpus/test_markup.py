import pytest

from gramvec.corpus.markup import strip_markup


@pytest.mark.parametrize(
    ("marked", "clean"),
    [
        ('one<br />two<ref name="a b">three</ref> H<sub>2</sub>O<!-- x <b> y -->', "one two three H2O"),
        ("&lt;br&gt;caf&eacute;&amp;nbsp;&#233;&#10;x \x1b[32mgreen\x1b[0m", "café é x green"),
        ("see (https://a.example/b?c=d_e), then<script>go()</script>stop", "see ( ), then stop"),
        *(
            (text, text)
            for text in (
                "a < b > c",
                "if a<b and c>d",
                "x <3 y",
                "List<String> or vector<int>",
                "AT&T; R&D &no; a//b 1/2 formula_1",
            )
        ),
    ],
)
def test_markup_goes_and_text_stays(marked, clean):
    assert strip_markup(marked.encode()).decode().split() == clean.split()


def test_raw_keeps_tokens(units):
    assert units("a <unk> &amp; http://b.example", raw=True) == ["a <unk> &amp; http://b.example"]
    assert units('<doc id="1">\na &amp; b\n</doc>', raw=True) == ["a & b"]


def test_a_stray_angle_bracket_in_a_page_costs_no_text(units):
    assert units("<pre>" + "if a<b then go\n" * 50_000 + "</pre>", "a.html")[0].count("a<b then go") == 50_000


@pytest.mark.parametrize("size", [17, 40, 101])
def test_a_page_does_not_depend_on_where_blocks_end(units, monkeypatch, size):
    for module in "blocks", "webpages":
        monkeypatch.setattr(f"gramvec.corpus.{module}.BLOCK", size)
    page = "<div><p>a <b>b</b>c</p><!-- <p>no</p> --><script>w('<p>no</p>')</script><p>d</p></div>" * 30
    assert units(page, "a.html") == ["a bc", "d"] * 30
