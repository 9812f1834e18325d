import json

import pytest

from gramvec.annotation.wordnet import WordNet
from gramvec.errors import GramvecError
from gramvec.knowledge.gcide import read_gcide
from gramvec.knowledge.glosses import wordnet_entries

# Invented entries in GCIDE's markup.
TAGGED = r"""<-- A header. <def>Not an entry.</def>
-->
<p><ent>Glim</ent><br/
\'d8<hw>Glim"</hw> <pr>(gl<icr/m)</pr>, <pos>v. t.</pos> <ety>[See <er>Gleam</er>.]</ety><br/
[<source>1913 Webster</source>]</p>

<p><sn>1.</sn> <def>To light a caf<eacute/ for C<ae/sar; to co<oum/perate;
<as>as, to <ex>glim</ex> a room</as>.</def></p>

<p><q>They <qex>glimmed</qex> the hall.</q> <rj><qau>Nobody.</qau></rj></p>

<p><-- p. 12 --></p>

<p><sn>2.</sn> <fld>(Naut.)</fld> <def>To signal
by <xex>lamp</xex>; -- said of ships.</def> <mark>[Obs.]</mark></p>

<p><cs><mcol><col><b>To glim up</b></col>, <it>or</it> <col><b>To glim out</b></col></mcol>,
<sd>(a)</sd> <cd>to shine.</cd>
<sd>(b)</sd> <cd>to fade. See <er>Fade</er>.</cd>
-- <col><b>Glim oil</b></col>, <cd>See under <er>Oil</er>.</cd></cs></p>

<p><sn>3.</sn> <def>To peep.</def> <mark>[R.]</mark></p>

<p><syn><b>Syn.</b> -- To light; light up; kindle(rare). See <er>Light</er>.</syn> -- <usage>These differ.</usage></p>

<p><ent>Glimmest</ent><br/
<hw>Glim"mest</hw>, <pos>superl.</pos></p>

<p><ent>Gloam</ent><br/
<ent>Glome</ent><br/
<mhw>{ ||<hw>Gloam</hw>, <hw>Glome</hw> }</mhw> <def>Same as <er>Dusk</er>.</def>
<wordforms><wf>Gloam"y</wf> <def>Dusky.</def></wordforms></p>

<p><ent>-glot</ent><br/
<hw>-glot</hw> <def>A suffix.</def></p>

<p><hw>glow*bug"</hw> <def>a firefly; "a glowbug flew by".</def><br/
<syn><b>Syn. --</b> firefly, lightning bug.</syn></p>
"""


def rows(entries):
    return [tuple(row.values()) for row in entries.table.to_pylist()]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_each_sense_is_under_its_headword_without_markup(tmp_path, line_end):
    (tmp_path / "CIDE.G").write_bytes(TAGGED.replace("\n", line_end).encode() + b"\x92")
    entries = read_gcide(tmp_path)
    assert rows(entries) == [
        ("definitions", "Glim", 1, "", ["To light a café for Caesar; to cooperate"]),
        ("definitions", "Glim", 2, "obsolete", ["To signal by lamp"]),
        ("definitions", "glim up", 1, "", ["to shine"]),
        ("definitions", "glim out", 1, "", ["to shine"]),
        ("definitions", "glim up", 2, "", ["to fade"]),
        ("definitions", "glim out", 2, "", ["to fade"]),
        ("definitions", "Glim", 3, "rare", ["To peep"]),
        ("synonyms", "Glim", 1, "", ["light", "light up", "kindle"]),
        ("definitions", "Gloam", 1, "reference", ["Dusk"]),
        ("definitions", "Glome", 1, "reference", ["Dusk"]),
        ("definitions", "glowbug", 1, "", ["a firefly"]),
        ("synonyms", "glowbug", 1, "", ["firefly", "lightning bug"]),
    ]
    assert entries.facts == {"source": "gcide", "form": "tagged", "definitions": 7, "synonyms": 2}


def test_the_json_conversion(tmp_path):
    part = {
        "definitions": [{"text": "To light; as, to glim a room.1913 Webster]"}, {"text": "To peep.1913 Webster]"}],
        "cs": "Glim oil (Chem.), lamp fuel. -- To glim up, to shine.",
        "syn": "Syn. -- Kindle; light. See Light.",
    }
    (tmp_path / "words_G.json").write_text(json.dumps({"glim": {"pos": [part]}}))
    assert [(row[1], row[4]) for row in rows(read_gcide(tmp_path))] == [
        ("glim", ["To light"]),
        ("glim", ["To peep"]),
        ("Glim oil", ["lamp fuel"]),
        ("glim up", ["to shine"]),
        ("glim", ["Kindle", "light"]),
    ]


def test_other_files_are_refused(tmp_path):
    with pytest.raises(GramvecError, match="not GCIDE in tagged form"):
        read_gcide(tmp_path)
    (tmp_path / "words_A.json").write_text('{"a": {"pos"')
    with pytest.raises(GramvecError, match=r"words_A\.json is damaged"):
        read_gcide(tmp_path)


def test_wordnet_gives_each_lemma_its_gloss_and_synonyms():
    files = {
        name: b"\n"
        for part in ("noun", "verb", "adj", "adv")
        for name in (f"data.{part}", f"index.{part}", f"{part}.exc")
    }
    files["data.noun"] = (
        b'00000001 05 n 02 dog 0 hot_dog 0 000 | a sausage; "a dog in a bun"\n00000002 05 n 01 dog 0 000 | a pet\n'
    )
    files["index.noun"] = b"dog n 2 0 2 0 00000002 00000001\nhot_dog n 1 0 1 0 00000001\n"
    assert rows(wordnet_entries(WordNet(files, "test"))) == [
        ("definitions", "dog", 2, "n", ["a sausage"]),
        ("synonyms", "dog", 2, "n", ["hot dog"]),
        ("definitions", "hot dog", 1, "n", ["a sausage"]),
        ("synonyms", "hot dog", 1, "n", ["dog"]),
        ("definitions", "dog", 1, "n", ["a pet"]),
    ]


@pytest.mark.slow
def test_debians_and_gnus_files_agree(data):
    debian, gnu = (read_gcide(data / "lexical" / name) for name in ("gcide-0.48.5.tar.xz", "gcide-0.53-xyz"))
    assert debian.facts["definitions"] == pytest.approx(208_881, rel=0.03)
    assert debian.facts["synonyms"] == pytest.approx(10_148, rel=0.03)
    known = {(head, *items) for _, head, _, _, items in rows(debian)}
    shared = [(head, *items) in known for _, head, _, _, items in rows(gnu)]
    assert sum(shared) > 0.9 * len(shared) > 1000
