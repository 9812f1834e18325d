import gzip
import json
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from safetensors import safe_open
from safetensors.numpy import save as safetensors_bytes
from safetensors.numpy import save_file

from gramvec import GramvecError, Vectors, load
from gramvec.vectors import word2vec

ODD_TOKENS = [
    *(
        "give up",
        "new york city",
        "é",
        "日本語",
        "\u00a0",
        ".\u00a0.\u00a0.",
        "a\u2028b",
        "\x85",
        "<unk>",
        "</s>",
        "12",
    ),
    *("_", "__init__", "give_up.v.01", "x" * 2000, "<script>", "=1+1", "a|b", "100%", "$x$", '"', "#", "nan"),
]
OUTSIDE = [".bin", ".vec", ".txt"]


def sample(tokens=ODD_TOKENS, dim=5):
    return Vectors(tokens, np.random.default_rng(1).normal(size=(len(tokens), dim)))


def loaded(folder, content, name="v.vec", **options):
    (folder / name).write_bytes(content)
    return load(folder / name, **options)


def assert_same(found, expected):
    assert found.tokens == expected.tokens
    assert found.matrix.tobytes() == expected.matrix.tobytes()


@pytest.mark.parametrize("suffix", [".safetensors", *OUTSIDE, ".VEC", ".bin.gz", ".vec.bz2", ".txt.xz", ".vec.zst"])
def test_what_is_written_reads_back_the_same(tmp_path, suffix):
    sample().save(tmp_path / f"v{suffix}")
    assert_same(load(tmp_path / f"v{suffix}", "_"), sample())
    assert [path.name for path in tmp_path.iterdir()] == [f"v{suffix}"]


@pytest.mark.parametrize("suffix", [*OUTSIDE, ".bin.gz"])
def test_gensim_reads_ours_and_we_read_gensims(gensim, tmp_path, suffix):
    ours, binary, bare = sample(), suffix.startswith(".bin"), suffix == ".txt"
    ours.save(tmp_path / f"ours{suffix}")
    peer = gensim.KeyedVectors.load_word2vec_format(tmp_path / f"ours{suffix}", binary=binary, no_header=bare)
    assert peer.index_to_key == [token.replace(" ", "_") for token in ours.tokens]
    assert (peer.vectors == ours.matrix).all()
    peer.save_word2vec_format(str(tmp_path / f"theirs{suffix}"), binary=binary, write_header=not bare)
    assert_same(load(tmp_path / f"theirs{suffix}", "_"), ours)


@given(matrix=arrays(np.float32, (3, 4), elements=st.floats(width=32, allow_nan=False, allow_infinity=False)))
@pytest.mark.parametrize("suffix", OUTSIDE)
def test_every_number_survives(tmp_path_factory, suffix, matrix):
    path, vectors = tmp_path_factory.mktemp("numbers") / f"v{suffix}", Vectors(["1", "b", "c"], matrix)
    vectors.save(path)
    assert_same(load(path), vectors)


@pytest.mark.parametrize("suffix", OUTSIDE)
def test_rows_across_blocks(tmp_path, suffix, monkeypatch):
    monkeypatch.setattr(word2vec, "MAX_ROW_BYTES", 128)
    monkeypatch.setattr(word2vec, "_BLOCK_NUMBERS", 32)
    vectors = sample([f"w{row}" for row in range(200)])
    vectors.save(tmp_path / f"v{suffix}")
    assert_same(load(tmp_path / f"v{suffix}"), vectors)


def test_our_format_keeps_everything(tmp_path):
    meta = {"settings": {"normalize": "none", "dim": 2}, "corpus": {"checksum": "abc"}}
    columns = (["a_b", "a b"], [[1, 2], [3, 4]], ["tag", "phrase"], [2**40, 1], [0.1, 2.5])
    Vectors(*columns, meta).save(tmp_path / "v.safetensors")
    Vectors(*columns, dict(reversed(meta.items()))).save(tmp_path / "w.safetensors")
    assert (tmp_path / "v.safetensors").read_bytes() == (tmp_path / "w.safetensors").read_bytes()
    found = load(tmp_path / "v.safetensors", mapped=True)
    assert (
        found.tokens,
        *(part.tolist() for part in (found.matrix, found.kinds, found.counts, found.scores)),
    ) == columns
    assert found.meta == meta
    assert isinstance(found.matrix.base, np.memmap)
    with safe_open(tmp_path / "v.safetensors", "numpy") as file:
        assert json.loads(file.metadata()["gramvec"])["format_version"] == 1
        assert file.get_tensor("vectors").tolist() == [[1, 2], [3, 4]]
    (tmp_path / "usual").touch()
    assert (tmp_path / "v.safetensors").stat().st_mode == (tmp_path / "usual").stat().st_mode
    found.save(tmp_path / "v.safetensors")  # over the file that it maps
    assert_same(load(tmp_path / "v.safetensors"), found)


@pytest.mark.parametrize(
    ("metadata", "message"),
    [
        (None, "did not write"),
        ({"gramvec": '{"format_version": 2}'}, "format version 2"),
        ({"gramvec": '{"format_version": 1}'}, "damaged"),
    ],
)
def test_other_safetensors_files_are_refused(tmp_path, metadata, message):
    save_file({"weights": np.zeros(3)}, tmp_path / "v.safetensors", metadata)
    with pytest.raises(GramvecError, match=message):
        load(tmp_path / "v.safetensors")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("word2vec.vec", b"2 2\na 0.500000 -1.000000 \nb_c 0.000010 2.000000 \n"),
        ("fasttext.vec", b"2 2\na 0.5 -1 \nb_c 1e-05 2 \n"),
        ("header.txt", b"2 2\na 0.5 -1\nb_c 1e-5 2\n"),
        ("unended.vec", b"2 2\na 0.5 -1\nb_c 0.00001 2.00000"),
        ("bare.vec", b"a 0.5 -1\nb_c 1e-5 2\n"),
        ("windows.vec", b"\xef\xbb\xbf2 2\r\na 0.5 -1\r\n\r\nb_c 1E-5 +2\r\n\r\n"),
        ("tab.txt", b"a\t0.5 -1\nb c\t1e-5 2\n"),
        ("tabs.txt", b"a\t0.5\t-1\nb c\t1e-5\t2\n"),
        ("tabs.vec", b"2\t2\na\t0.5\t-1\nb_c\t1e-5\t2\n"),
        ("aligned.txt", b"  a   0.5  -1\nb_c  1e-5   2\n"),
        ("r.txt", b'"a" 0.5 -1\n"b c" 1e-05 2\n'),
        ("spaced.txt", b"a 0.5 -1\nb c 1e-5 2\n"),
        ("word2vec.bin", b"2 2\na %b\nb_c %b\n" % (np.float32([0.5, -1]).tobytes(), np.float32([1e-5, 2]).tobytes())),
    ],
)
def test_files_as_other_tools_write_them(tmp_path, name, content):
    assert_same(loaded(tmp_path, content, name, joiner="_"), Vectors(["a", "b c"], [[0.5, -1], [1e-5, 2]]))


def test_gloves_header_does_not_count_its_unknown_row(tmp_path):
    assert loaded(tmp_path, b"1 2\na 1 2\n<unk> 3 4\n", "v.txt").tokens == ["a", "<unk>"]


def test_tokens_of_white_space(tmp_path):
    content = ". . . 1 2\n\u00a0 3 4\n  5 6\n\t 7 8\n".encode()
    assert_same(loaded(tmp_path, content), Vectors([". . .", "\u00a0", " ", "\t"], [[1, 2], [3, 4], [5, 6], [7, 8]]))


def test_a_word_that_word2vec_cut_inside_a_character(tmp_path):
    assert loaded(tmp_path, b"1 2\n" + ("語" * 40).encode()[:98] + b" 1 2\n").tokens == ["語" * 32]


def test_the_first_of_a_repeated_token_is_kept_with_a_warning(tmp_path, caplog):
    assert_same(loaded(tmp_path, b"3 2\na 1 2\na 3 4\nb 5 6\n"), Vectors(["a", "b"], [[1, 2], [5, 6]]))
    assert "1 rows repeat a token, such as 'a'" in caplog.text


def test_two_tokens_never_become_one(tmp_path):
    vectors = sample(["new_york", "new york"])
    with pytest.raises(GramvecError, match="'new_york' and 'new york' would both be written"):
        vectors.save(tmp_path / "v.vec")
    assert not list(tmp_path.iterdir())
    vectors.save(tmp_path / "v.vec", joiner="+")
    assert_same(load(tmp_path / "v.vec", joiner="+"), vectors)
    assert loaded(tmp_path, b"new_york 1 2\nnew york 3 4\n", joiner="_").tokens == ["new_york", "new york"]


def test_a_tab_ends_a_token_that_ends_in_a_number(tmp_path):
    found = loaded(tmp_path, b"Apollo 11\t0.5 1\nWeb 2.0\t2 3\n")
    assert_same(found, Vectors(["Apollo 11", "Web 2.0"], [[0.5, 1], [2, 3]]))


def test_keys_keep_their_spelling_and_are_suggested(tmp_path):
    keys = ["walk_VERB", "walk_NOUN", "snake_case", "/c/en/coffee_pot", "give", "up", "give_up"]
    sample(keys).save(tmp_path / "v.vec")
    vectors = load(tmp_path / "v.vec")
    assert vectors.tokens == keys
    assert vectors.phrases()[["phrase", "words"]].to_numpy().tolist() == [["give_up", 2]]
    assert vectors.tokenize("Give up!") == ["give_up"]
    for text, suggested in {"walk": "'walk_VERB' or 'walk_NOUN'", "coffee pot": "'/c/en/coffee_pot'"}.items():
        with pytest.raises(KeyError, match=f"did you mean {suggested}"):
            vectors[text]


def test_overwriting_its_file_leaves_a_loaded_model_alone(tmp_path):
    sample().save(tmp_path / "v.safetensors")
    vectors = load(tmp_path / "v.safetensors")
    (tmp_path / "v.safetensors").write_bytes(bytes((tmp_path / "v.safetensors").stat().st_size))
    assert_same(vectors, sample())


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", b"Call me Ishmael.\n"),
        ("a.txt", b"Chapter 1.1\nCall me Ishmael.\n"),
        ("walks.txt", b"10 11 12\n12 13 10\n"),
        ("edges.txt", b"10 1\n12 13\n"),
        ("a.txt.gz", gzip.compress(b"Call me Ishmael.\n")),
        ("a.vec.gz", b"not gzip"),
        ("a.bin", b"\x7fELF"),
        ("a.safetensors", safetensors_bytes({"weights": np.zeros(3)})),
    ],
    ids=range(8),
)
def test_only_a_vector_file_is_replaced(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(GramvecError, match="exists and is not a vector file"):
        sample().save(tmp_path / name)
    assert (tmp_path / name).read_bytes() == content
    (tmp_path / name).write_bytes(b"")
    sample().save(tmp_path / name)
    sample(["a", "b"]).save(tmp_path / name)
    assert load(tmp_path / name).tokens == ["a", "b"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("v.vec", b"", "is empty"),
        ("v.vec", b"0 2\n", "holds no vectors"),
        ("v.vec", b"3 2\na 1 2\nb 3 4\n", "promises 3 rows, but it ends after row 2"),
        ("v.vec", b"1 2\na 1 2\nb 3 4\n", "promises 1 rows, but it ends after row 2"),
        ("v.vec", b"2 2\na 1 2\nb 3\n", "line 3 has 1 fields after its token, not 2"),
        ("v.vec", b"2 2\na 1 2\nb 3 4 5\n", "line 3 has 3 fields"),
        ("v.vec", b"999999999999 999999999\na 1 2\n", "line 2 has 2 fields"),
        ("v.txt", b"a 1 2\n\nb 3 x\n", "line 3: 'x' is not a number"),
        ("v.txt", b"a 0,5 2\n", "line 1: '0,5' is not a number"),
        ("v.txt", b"a 1 2\nb 0.35 0.4", "line 2 has no line end"),
        ("v.txt", b"a 1 2\nb nan 4\n", r"'b' \(row 2\) is not finite"),
        ("v.txt", b"a 1 2\nb 1e99 4\n", r"'b' \(row 2\) is not finite"),
        ("v.txt", b"a 1 2\ncaf\xe9 3 4\n", "line 2: the token .* is not UTF-8"),
        ("v.txt", b"Call me Ishmael.\n", "line 1 is neither"),
        ("v.txt", b"a 1 2\rb 3 4\r", "carriage return"),
        ("v.txt", b"a\tabout\t1\t2\n", "line 1 has 3 fields"),
        ("v.txt", b"a,1,2\n", "line 1 is neither"),
        ("v.txt", b"a 1 2\nb  3\n", "line 2 has 1 fields"),
        ("v.vec", b"1 2\na " + np.float32([1, 2]).tobytes() + b"\n", "name it .bin"),
        ("v.bin", b"1 2\na 0.1 0.25\n", "name it .vec"),
        ("v.bin", b"999999999999999 300\na 1234", "header promises 999,999,999,999,999 rows"),
        ("v.bin", b"1 1\na 1234b 1234", "goes on after the 1 rows"),
        ("v.bin", np.int32([793712314, 12]).tobytes(), "fastText model"),
        ("v.bin", np.float64([0.1, 0.2]).tobytes(), "no word2vec header"),
        ("v.vec.gz", b"a 1 2\n", "cannot be read"),
        ("v.safetensors", b"a 1 2 3 4 5 6\n", "not a safetensors file"),
        ("v.zip", b"PK", "damaged"),
        ("v.npy", b"", "ends in .safetensors, .bin, .vec or .txt"),
    ],
)
def test_a_bad_file_is_refused_with_the_place(tmp_path, name, content, message):
    with pytest.raises(GramvecError, match=f"{name}: .*{message}"):
        loaded(tmp_path, content, name)


@pytest.mark.parametrize("suffix", [".safetensors", ".bin", ".vec", ".vec.gz", ".txt.xz", ".txt.bz2", ".txt.zst"])
def test_a_file_cut_anywhere_is_refused(tmp_path, suffix):
    sample(["a", "b c"], dim=3).save(tmp_path / f"v{suffix}")
    whole = (tmp_path / f"v{suffix}").read_bytes()
    harmless = {".bin": 1, ".vec": 3}.get(suffix, 0)  # the last line end, and decimals that no other number has
    for length in range(len(whole) - harmless):
        with pytest.raises(GramvecError):
            loaded(tmp_path, whole[:length], f"cut{suffix}")


def test_a_member_of_a_zip(tmp_path):
    with zipfile.ZipFile(tmp_path / "glove.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("glove.2d.txt", "a 1 2\n")
        archive.writestr("glove.3d.txt", "a 1 2 3\n")
    assert load(tmp_path / "glove.zip" / "glove.3d.txt").dim == 3
    with pytest.raises(GramvecError, match=r"holds glove\.2d\.txt, glove\.3d\.txt; name one"):
        load(tmp_path / "glove.zip")
    with zipfile.ZipFile(tmp_path / "one.zip", "w") as archive:
        archive.writestr("in/wiki.vec", "1 2\na 1 2\n")
    assert load(tmp_path / "one.zip").tokens == ["a"]


def test_compressed_files_carry_no_time_or_name(tmp_path):
    sample().save(tmp_path / "v.vec")
    sample().save(tmp_path / "v.vec.gz")
    packed = (tmp_path / "v.vec.gz").read_bytes()
    assert gzip.decompress(packed) == (tmp_path / "v.vec").read_bytes()
    assert packed[3:8] == bytes(5)


@pytest.mark.parametrize("suffix", [".safetensors", ".vec"])
@pytest.mark.parametrize(
    ("vectors", "message"),
    [
        (Vectors(["a", "b"], [[1, 2], [np.inf, -np.inf]]), "'b'.*not finite"),
        (Vectors(["a", "a"], [[1], [2]]), "row 0 and row 1"),
        (Vectors(["a\nb"], [[1]]), "line end"),
        (Vectors([], np.zeros((0, 3))), "no vectors"),
    ],
)
def test_what_cannot_be_read_back_is_not_written(tmp_path, suffix, vectors, message):
    (tmp_path / f"v{suffix}").write_bytes(b"earlier")
    with pytest.raises(GramvecError, match=message):
        vectors.save(tmp_path / f"v{suffix}")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"earlier"]


def test_a_vector_file_is_held_to_the_limit_on_expansion(tmp_path, monkeypatch):
    monkeypatch.setattr("gramvec.expansion.EXPANSION_ALLOWANCE", 10**5)
    (path := tmp_path / "v.txt.gz").write_bytes(gzip.compress(b"a 1 2\n" * 10**5))
    with pytest.raises(GramvecError, match="unpacks to over 200 times"):
        load(path)
