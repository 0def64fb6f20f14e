"""Seeded properties of the file reader. Whatever it is given, a refusal that names a line is its only failure."""

import re
from pathlib import Path
from random import Random

import pytest
import tomli
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from encounter_tui import systems
from encounter_tui.engine.edges.plain import from_plain, to_plain
from encounter_tui.prep.shapes import file_keys, keys_of, shapes
from encounter_tui.prep.starter import starter
from encounter_tui.store import encounters
from encounter_tui.store.text import tidy, toml
from tests.playing import CASES, scene_of

SAMPLES = [path.read_text(encoding="utf-8") for path in sorted(CASES.glob("*.toml"))]
SCRAPS = ['"', "'", "“", "[", "]", "[[", "{", "}", "=", ",", ".", "#", "\n", "\\", '"""', " ", "0", "-1", "é", "\x1b"]
WORDS = ["", " ", "A", "B", "Yard", "14/3", "2/2/0", "1d6", "999d6", "5-D3", "D2", "heroes", "-1", "3", "[/]", "note x"]
ANYTHING = st.recursive(
    st.booleans() | st.integers() | st.text() | st.dates() | st.floats(allow_nan=False),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=6), inner, max_size=3),
    max_leaves=8,
)


def loads_or_is_refused(data):
    try:
        text = toml.decode(data, "f.toml")
        scene = encounters.laid_out(toml.parse(text, "f.toml"), Path("f.toml"))
    except toml.BadFile as refusal:
        for line in refusal.message.split("\n"):
            assert 1 <= int(re.match(r"f\.toml:([0-9]+): \S", line)[1]) <= len(re.split(b"[\r\n]", data))
            assert not re.search("[\x00-\x1f]", line)
    else:
        assert from_plain(to_plain(scene)) == scene


@given(st.binary(max_size=60) | st.lists(st.sampled_from([*SCRAPS, "title", "zones"])).map("".join).map(str.encode))
def test_any_bytes(data):
    loads_or_is_refused(data)


@settings(max_examples=200)
@given(st.sampled_from(SAMPLES), st.randoms(use_true_random=False))
def test_a_sample_with_slips_of_the_hand(text, random):
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(text))
        text = text[:at] + random.choice(["", *SCRAPS]) + text[at + random.choice([0, 1, 1, 6]) :] + "\n"
    loads_or_is_refused(text.encode())


def made_up(hint, random, depth=0):
    """Mostly of the declared shape, so that it gets past the types and reaches the rules."""
    shape = random.choice(shapes(hint))
    if random.random() < 0.03 or depth > 6:
        return random.choice([*WORDS, [], {}, [[1]], 10**30, 1.5, float("nan"), True])
    if shape.record:
        return made_up_table(keys_of(shape.record), random, depth)
    if shape.kind is list:
        return [made_up(shape.item, random, depth + 1) for _ in range(random.randint(0, 2))]
    if shape.kind is dict:
        return {str(made_up(shape.keys, random, depth + 1)): made_up(shape.item, random, depth + 1) for _ in "ab"}
    plain = {bool: [True, False], int: [0, 1, 2, 3, 12], float: [0, 1.5]}
    return random.choice(shape.choices or plain.get(shape.kind, WORDS[2:]))


def made_up_table(keys, random, depth):
    chosen = (key for key in keys if key.required or random.random() < 2 / len(keys))
    return {key.name: made_up(key.hint, random, depth + 1) for key in chosen}


@pytest.mark.parametrize("name", systems.NAMES)
@settings(max_examples=60)
@given(st.integers(0, 2**32))
def test_any_values_under_a_games_own_keys(name, seed):
    random = Random(seed)
    tables = made_up_table(file_keys(system := systems.load(name)), random, 0)
    cast = random.choice(list(system.casts))
    tables |= {"system": name, cast: [made_up(system.casts[cast], random)]}
    loads_or_is_refused(tomli_w.dumps(tables).encode())


@pytest.mark.parametrize("name", systems.NAMES)
@settings(max_examples=25)
@given(st.randoms(use_true_random=False), st.sampled_from(["utf-8-sig", "utf-16", "cp1252"]))
def test_no_way_of_spelling_keys_and_numbers_changes_the_scene(name, random, encoding):
    def respelled(value):
        if isinstance(value, dict):
            cases, gap = (str.upper, str.title, str), random.choice(" -_")
            return {random.choice(cases)(key).replace("_", gap): respelled(item) for key, item in value.items()}
        if isinstance(value, list):
            lone = len(value) == 1 and isinstance(value[0], str) and random.random() < 0.5
            return value[0] if lone else [respelled(item) for item in value]
        return str(value) if type(value) is int and random.random() < 0.5 else value

    clean = starter(systems.load(name))
    saved = tomli_w.dumps(respelled(tomli.loads(clean))).replace("\n", "\r\n").encode(encoding)
    assert scene_of(toml.decode(saved, "f.toml")) == scene_of(clean)


@given(st.dictionaries(st.text(max_size=6), ANYTHING, max_size=4))
def test_what_is_written_tidily_reads_back_the_same(tables):
    assert tomli.loads(tidy.dumps(tables)) == tables


@given(st.dictionaries(st.from_regex("[a-z_]{1,6}", fullmatch=True), ANYTHING, max_size=4))
def test_forgiveness_changes_no_valid_value(tables):
    text = "".join(f"{tidy.pair(key, [1, value])}\n" for key, value in tables.items())
    assert toml.parse(text, "f.toml").tables == tomli.loads(text)
