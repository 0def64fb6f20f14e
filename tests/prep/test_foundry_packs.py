"""LevelDB packs, adventures, other games' actors and the limits. foundry/make_packs.py wrote the packs."""

import json
import shutil
import tracemalloc
from pathlib import Path

import pytest
from click.testing import CliRunner

from encounter_tui.cli import encounter
from encounter_tui.engine.base import limits
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.prep.foundry import import_actors, scanning
from tests.prep.foundry.invented import attack, foe, marsh

EXPORTS = Path(__file__).parent / "foundry"
PACKS = ("logged", "compacted")


def names(path):
    return [sheet.table["name"] for sheet in import_actors(path).sheets]


def refusal(path):
    with pytest.raises(Refusal) as caught:
        import_actors(path)
    assert caught.value.message.startswith(str(path))
    return caught.value.message


@pytest.fixture
def saved(tmp_path):
    def saved(value):
        (tmp_path / "export.json").write_text(value if isinstance(value, str) else json.dumps(value))
        return tmp_path / "export.json"

    return saved


@pytest.fixture
def pack(tmp_path):
    return shutil.copytree(EXPORTS / "compacted", tmp_path / "packs" / "marsh")


@pytest.mark.parametrize("name", PACKS)
def test_a_pack_gives_what_its_actors_would_as_json(name, saved):
    assert names(EXPORTS / name) == [
        *("Fen widow", "Heron", "Oda Marrow", "Peat cutter (Minion)", "Peat cutter (Toughened)")
    ]
    assert import_actors(EXPORTS / name).sheets == import_actors(saved(marsh())).sheets


def test_the_command_takes_a_folder_or_a_file_of_it_and_changes_nothing(pack):
    before = {path: path.read_bytes() for path in pack.iterdir()}
    for path in (pack, *before):
        assert "Imported 5 actors" in CliRunner().invoke(encounter, ["import", str(path)]).stderr
    assert {path: path.read_bytes() for path in pack.iterdir()} == before


def test_files_left_over_from_a_compaction_are_not_read(pack):
    (pack / "000001.log").write_bytes(b"stale")
    (pack / "000099.ldb").write_bytes(b"half written")
    assert len(names(pack)) == 5


def test_a_folder_that_is_no_pack_names_those_in_it(pack, tmp_path):
    assert f"Name one of those in it: {pack}." in refusal(tmp_path)
    (tmp_path / "empty").mkdir()
    assert "no file named CURRENT" in refusal(tmp_path / "empty")


@pytest.mark.parametrize("pattern", ["*.ldb", "MANIFEST-*"])
def test_a_missing_file_is_named(pack, pattern):
    (lost,) = pack.glob(pattern)
    lost.unlink()
    assert f"{lost.name} is missing" in refusal(pack)


@pytest.mark.parametrize("pattern", ["*.ldb", "*.log", "MANIFEST-*"])
def test_a_flipped_bit_or_a_lost_end_is_never_misread(pack, pattern):
    (path,) = pack.glob(pattern)
    whole, right, refused = path.read_bytes(), import_actors(pack).sheets, 0
    for at in range(0, len(whole), len(whole) // 40):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1 :])
        try:
            assert import_actors(pack).sheets == right
        except Refusal as error:
            assert "damaged" in error.message
            refused += 1
    assert refused > 30
    path.write_bytes(whole[:-9])
    assert "damaged" in refusal(pack)


def test_a_packs_size_is_judged_unpacked(pack, monkeypatch):
    monkeypatch.setattr(limits, "IMPORT_BYTES", 2 * sum(path.stat().st_size for path in pack.iterdir()))
    assert "once unpacked" in refusal(pack)


def test_a_pack_of_adventures():
    assert names(EXPORTS / "adventures") == ["Fen widow", "Warden (Causeway)", "Warden (Sluice)"]


def test_an_adventure_holds_its_actors_and_their_folders(saved):
    folders = [{"_id": "f1", "name": "Gate"}, {"_id": "f2", "name": "Keep"}]
    actors = [{**foe("Guard", vigor=9 + at), "folder": each["_id"]} for at, each in enumerate(folders)]
    adventure = {"_id": "x", "name": "The siege", "actors": actors, "folders": folders, "items": [], "journal": []}
    assert names(saved(adventure)) == names(saved([adventure])) == ["Guard (Gate)", "Guard (Keep)"]


def test_items_that_the_file_lacks_and_active_effects_are_reported(saved):
    actor = {
        **foe("Guard", attack("Pike", 4), "a1b2"),
        "effects": [{"name": "Hexed"}, {"name": "Off", "disabled": True}],
    }
    assert import_actors(saved(actor)).sheets[0].left_out == (
        "1 item that it lists by id, which the file does not hold",
        "active effects: Hexed",
    )


def _scores(*keys):
    return {"attributes": {key: {"value": 8} for key in keys}}


OTHERS = [
    ({"system": _scores("agi", "bra", "coo", "ins", "rea", "wil")}, "Achtung! Cthulhu"),
    ({"system": _scores("agi", "bra", "coo", "gra", "ins", "rea", "wil")}, "Cohors Cthulhu"),
    ({"system": {**_scores("agility", "brawn"), "skills": {"hacking": {"expertise": 1}}}}, "Infinity"),
    ({"system": _scores("agility", "brawn"), "_stats": {"systemId": "infinity"}}, "Infinity"),
    ({"data": _scores("control"), "flags": {"exportSource": {"system": "sta"}}}, "Star Trek Adventures"),
    ({"system": _scores("str", "agi", "luc")}, "Fallout"),
    ({"system": _scores("agi", "bra"), "_stats": {"systemId": "pirates2d20"}}, 'the system "pirates2d20"'),
]


@pytest.mark.parametrize(("actor", "game"), OTHERS, ids=range(len(OTHERS)))
def test_another_2d20_games_actor_is_refused_by_name(saved, actor, game):
    actor = {"name": "Stray", "type": "npc", **actor}
    assert f'"Stray" (npc) is an actor of {game}' in refusal(saved(actor))
    mixed = import_actors(saved([foe("Guard"), actor]))
    assert len(mixed.sheets) == 1
    assert f'Left out: "Stray" (npc), which is an actor of {game}' in mixed.report()[-1]


def test_an_unknown_system_in_conans_shape_is_a_guess(saved):
    (sheet,) = import_actors(saved({**foe("Guard"), "_stats": {"systemId": "hyboria"}})).sheets
    assert sheet.guessed == ('an actor of Conan, going by its shape, although its system is "hyboria"',)


@pytest.mark.parametrize(
    ("start", "each", "times", "end", "cause"),
    [
        ("[", "{},", 5_000_000, "{}]", "up to 2,000,000 values"),
        ('{"items": [', "[],", 5_000_000, "0]}", "up to 2,000,000 values"),
        ("[", "{},", 900_000, "{}]", "up to 1000 actors"),
        ("[", "null,", 30_000, "{}]", "up to 1000 actors"),
        ("", '{"_id": "a"}\n', 30_000, "", "up to 1000 actors"),
        ('{"name": "Ox", "items": [', "{},", 1000, "{}]}", '"Ox" has 1001 items'),
        ('{"name": "Ox", "system": {"tags": [', "1,", 5000, "1]}}", "more than 5000 entries"),
        ('{"name": "Ox", "items": [', "{},", 990_000, "{}]}", "more than 5000 entries"),
    ],
    ids=range(8),
)
def test_a_limit_refuses_before_the_memory_is_spent(saved, start, each, times, end, cause):
    path = saved(start + each * times + end)
    tracemalloc.start()
    try:
        assert cause in refusal(path)
        assert tracemalloc.get_traced_memory()[1] < 100_000_000
    finally:
        tracemalloc.stop()


def test_a_table_too_long_is_refused_before_its_keys_are_read(saved):
    path = saved('{"name": "Ox", "system": {' + ",".join(f'"{key}": 0' for key in range(1_500_000)) + "}}")
    tracemalloc.start()
    try:
        assert "more than 5000 entries" in refusal(path)
        assert tracemalloc.get_traced_memory()[1] < 100_000_000
    finally:
        tracemalloc.stop()


def test_an_adventure_too_large_for_one_piece_is_read_whole(saved):
    walls = [{"c": [n, n, n, n], "door": None, "name": 'a, "b" {[' * (n % 7)} for n in range(4000)]
    scenes = [{"name": "Keep", "walls": walls, "lights": walls, "tiles": []}] * 2
    assert names(saved({"scenes": scenes, "actors": [foe("Guard"), foe("Ox")]})) == ["Guard", "Ox"]


@pytest.mark.parametrize("indent", [None, 1])
def test_json_in_pieces_is_the_same_json_wherever_it_is_cut(monkeypatch, indent):
    monkeypatch.setattr(scanning, "_PIECES", (2,))
    whole = {"a": [1.5e10, -1, True, None, {}], "b, {": {"c": ["é\n😀", float("-inf"), []]}, "d": [[10, 200], "x" * 30]}
    for stride in range(1, 60):
        monkeypatch.setattr(scanning, "_STRIDE", stride)
        assert scanning.Scanner(json.dumps(whole, indent=indent)).value() == whole
        with pytest.raises(json.JSONDecodeError):
            scanning.Scanner(json.dumps(whole, indent=indent).replace("200", "200 3")).value()


def test_actors_that_a_later_line_deletes_do_not_count(saved):
    lines = [{"_id": str(n)} for n in range(1200)] + [{"_id": str(n), "$$deleted": True} for n in range(1200)]
    assert names(saved("\n".join(map(json.dumps, [*lines, foe("Guard")])))) == ["Guard"]
