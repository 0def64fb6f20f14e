"""Whatever is pasted gives creatures that load, or a refusal."""

import re
from pathlib import Path
from random import Random

import pytest

from encounter_tui.engine.base import limits
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.prep import pasting
from encounter_tui.store import encounters
from encounter_tui.store.text import toml

SAMPLES = [path.read_text(encoding="utf-8") for path in sorted((Path(__file__).parent / "statblocks").iterdir())]
WORDS = [word for sample in SAMPLES for word in re.findall(r"\w+|\W", sample)]
ODD = [*"()[]{}|§•#%:;,.-/\\\"'\n\t\0\x1b\x01\ud800\u202eİſ٣²ﷺ", "0", "999999999", "9" * 90, "x" * 200, "0d0", "\n\n"]


def spoiled(random):
    text = "\n".join(random.sample(SAMPLES, random.randint(1, 2)))
    parts = re.findall(random.choice((r"\w+|\W", r"[^\n]*\n?", r"(?s).")), text)
    for _ in range(random.choice((1, 3, 10, 40))):
        at = random.randrange(len(parts) + 1)
        new = random.choice(([], [random.choice(ODD)], random.sample(WORDS, 2), parts[at : at + 3] * 2))
        parts[at : at + random.randint(0, 2)] = new
    return random.choice((str, str, str, str.upper, str.lower, lambda text: " ".join(text.split())))("".join(parts))


def loads_or_is_refused(text):
    try:
        pasted = pasting.read(text)
    except Refusal as refusal:
        assert refusal.code in ("no-stat-block", "too-many")
        return False
    written = pasted.text("Pasted")
    assert len(written.encode()) <= limits.FILE_BYTES
    scene = encounters.laid_out(toml.parse(written, "pasted.toml"), Path("pasted.toml"))
    assert [who.name for who in scene.present()] == [table["name"] for table in pasted.tables()]
    assert all(line.isprintable() or not re.search("[\0-\x1f]", line) for line in pasted.report())
    return True


@pytest.mark.parametrize("seed", range(4))
def test_a_spoiled_stat_block_loads_or_is_refused(seed):
    random = Random(seed)
    assert sum(loads_or_is_refused(spoiled(random)) for _ in range(50)) > 35


def test_a_jumble_of_the_right_words_loads_or_is_refused():
    random = Random(1)
    for _ in range(50):
        loads_or_is_refused("".join(random.choices(WORDS + ODD, k=random.choice((5, 200, 2000)))))


@pytest.mark.parametrize("sample", range(len(SAMPLES)))
def test_a_stray_word_is_never_lost(sample):
    random = Random(sample)
    for _ in range(15):
        words = re.findall(r"\S+\s*", SAMPLES[sample])
        words.insert(random.randrange(len(words)), "Zyzzyva ")
        try:
            pasted = pasting.read("".join(words))
        except Refusal:
            continue
        assert "zyzzyva" in (pasted.text("Pasted") + "".join(pasted.report())).casefold(), "".join(words)


FLOODS = [
    "a",
    "A ",
    "(",
    "1 ",
    "\n",
    "• x",
    "Brawn ",
    "ST 1 ",
    "Axe 4% ",
    "Attacks: ",
    "a (M) ",
    "| ",
    "Melee 1 ",
    "a, ",
]


@pytest.mark.parametrize("flood", FLOODS)
def test_the_longest_text_that_is_taken_loads_or_is_refused(flood):
    """A pattern that backtracks would take minutes over one of these."""
    for sample in SAMPLES[::7]:
        loads_or_is_refused((sample + flood * limits.PASTE)[: limits.PASTE])


def test_more_than_the_limits_is_refused():
    for text in ("x" * (limits.PASTE + 1), "Rat\nST 3 DX 12 IQ 4\n" * (limits.PASTED_BLOCKS + 1)):
        with pytest.raises(Refusal, match="in parts"):
            pasting.read(text)
