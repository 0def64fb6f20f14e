"""Saves from other versions: a newer one is refused untouched, and an older one is migrated whole."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from encounter_tui.engine.base import patches
from encounter_tui.engine.base.records import TAGGED, Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.plain import to_plain
from encounter_tui.engine.state import Part
from encounter_tui.store import migrations
from encounter_tui.store.migrations import Migration
from encounter_tui.store.save import CHECKPOINT_EVERY, Move, Save
from encounter_tui.table.table import Table
from tests.playing import Game

FIXTURES = Path(__file__).parents[1] / "fixtures" / "1"
FIGHT = 'doom = 0\nheroes = ["Amra"]'
CAMPAIGN = "ash-road"


@pytest.fixture
def path(tmp_path):
    with closing(Game(FIGHT, path=tmp_path / "game.save").table):
        return tmp_path / "game.save"


@pytest.fixture
def released(tmp_path):
    return Path(shutil.copy(FIXTURES / "conan.save", tmp_path))


def opened(path):
    return Game(table=Table(Save.open(path)))


def write(path, *changes):
    """Adds a step for each change, as another build would. Each changes the state that was there at first."""
    with closing(Save.open(path)) as save, save.writing():
        first = save.plain
        for change in changes:
            save.append(Move(command="note later"), change(first), ())


def putting(value, *place):
    return lambda plain: patches.put(plain, list(place), [value])


def refusal(path, attempt):
    """Why the attempt was refused. The file must be as it was."""
    before = path.read_bytes()
    with pytest.raises(Refusal) as caught:
        attempt()
    assert path.read_bytes() == before
    return caught.value


# Newer saves

LUCK = putting(3, "combatants", "c1", "luck")


def places(data, place=()):
    """Where every table is."""
    if isinstance(data, dict):
        yield place
    for key, item in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        yield from places(item, (*place, key))


def records(value):
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, tuple) else ()
    if isinstance(value, Record):
        return 1 + sum(records(getattr(value, name)) for name in value.__struct_fields__)
    return sum(map(records, inner))


@pytest.mark.parametrize("system", ["conan", "basic", "crom", "gurps"])
def test_an_unknown_field_is_found_in_every_record_at_any_depth(system, tmp_path):
    with closing(Save.open(Path(shutil.copy(FIXTURES / f"{system}.save", tmp_path)))) as save:
        # As this build writes it, since the released save lacks the records that newer fields have by default.
        plain, found = to_plain(save.state_of(save.plain)), 0
        for place in places(plain):
            try:
                save.state_of(putting(None, *place, "luck")(plain))
            except Refusal as error:
                found += error.code == "newer-save" and "/".join(map(str, (*place, "luck"))) in error.message
            except TypeError:
                assert len(place) == 1  # a table of records, to which None cannot be added
        assert found == records(save.state_of(plain))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (putting(False, "weather"), "the field weather"),
        (LUCK, "the field combatants/c1/luck"),
        (putting([{"name": "prone", "source": {}}], "combatants", "c1", "conditions"), "conditions/0/source"),
        (putting("monsters", "combatants", "c1", "side"), "monsters"),
        (putting({"type": "weather"}, "parts", "weather"), "weather"),
        (putting("chess", "system"), "it plays chess"),
    ],
)
def test_a_save_that_holds_something_unknown_does_not_open(path, change, cause):
    write(path, change)
    refused = refusal(path, lambda: Save.open(path))
    assert refused.code == "newer-save"
    assert cause in refused.message


def test_nor_does_one_that_holds_it_in_a_later_scene(tmp_path):
    def change(plain):
        scene = json.loads(plain["parts"]["campaign"]["scenes"][1]["laid_out"])
        return putting(json.dumps({**scene, "weather": 1}), "parts", "campaign", "scenes", 1, "laid_out")(plain)

    Game(CAMPAIGN, path=(path := tmp_path / "game.save")).table.close()
    write(path, change)
    assert refusal(path, lambda: Save.open(path)).code == "newer-save"


def test_a_seat_keeps_its_view_but_cannot_play_on_after_a_newer_writer(path):
    game = opened(path)
    write(path, LUCK)
    for attempt in (game.table.refresh, lambda: game("doom +1"), lambda: game("undo"), game.table.refresh):
        assert refusal(path, attempt).code == "newer-save"
    assert game.table.projection()["doom"] == 0


def test_nor_after_a_newer_build_has_migrated_the_save(path):
    game = opened(path)
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("PRAGMA user_version = 2")
    assert refusal(path, lambda: game("doom +1")).code == "newer-save"


@pytest.mark.parametrize("line", ["undo", "undo action", "correct 3 doom +1"])
def test_there_is_no_going_back_into_a_newer_state(path, line):
    write(path, LUCK, lambda plain: plain)
    game = opened(path)
    assert refusal(path, lambda: game(line)).code == "newer-save"
    game("doom +2")
    assert game["doom"] == 2


def test_nor_any_redoing_into_one(path):
    with closing(Save.open(path)) as save, save.writing():
        first = save.plain
        save.append(Move(command="note later"), LUCK(first), ())
        save.move_to(1)
    game = opened(path)
    assert refusal(path, lambda: game("redo")).code == "newer-save"
    assert game.table.save.plain == first


def test_a_record_that_leaves_out_its_defaults_may_have_them_or_not(path):
    class Terse(Part, tag="terse", omit_defaults=True, rename={"held": "kept"}):
        held: int = 0

    try:
        for saved in ({}, {"kept": 0}, {"kept": 2}):
            write(path, putting({"type": "terse", **saved}, "parts", "terse"))
            assert opened(path).table.state.part(Terse).held == saved.get("kept", 0)
        write(path, putting(0, "parts", "terse", "held"))
        assert refusal(path, lambda: Save.open(path)).code == "newer-save"
    finally:
        del TAGGED["terse"]


def test_an_obstacle_that_is_saved_as_mere_terrain_is_nothing_new(tmp_path):
    zones = '[{ name = "Gate", adjacent = ["Yard"], obstacles = [{ to = "Yard" }] }, "Yard"]'
    game = Game(f'zones = {zones}\ncombatants = [{{ name = "Amra", zone = "Gate" }}]', path=tmp_path / "game.save")
    game("turn Amra", "move Yard")
    assert game.table.save.plain["stack"][-1]["terrain"]["to"] == "Yard"
    assert opened(tmp_path / "game.save").table.save.plain == game.table.save.plain


# Older saves


@pytest.mark.parametrize(("ruling", "left"), [("", ["prone"]), ("condition Amra cursed", ["prone", "cursed"])])
def test_cancel_refunds_an_action_that_was_left_open_before_its_records_gained_fields(path, ruling, left):
    game = opened(path)
    game("condition Amra prone; turn Amra; recover vigor")
    assert game["Amra.conditions"] == ["prone", "recovering"]
    released = json.loads(
        json.dumps(game.table.save.plain["ledgers"]),
        object_hook=lambda fields: {key: value for key, value in fields.items() if key not in ("deferred", "secret")},
    )
    assert released != game.table.save.plain["ledgers"]
    write(path, putting(released, "ledgers"))
    game = opened(path)
    game(ruling, "cancel")
    assert game["Amra.conditions"] == left


@pytest.fixture
def next_formats(monkeypatch):
    """Makes this a build of a later format, with a migration to each."""

    def become(*steps):
        monkeypatch.setattr("encounter_tui.store.save.FORMAT", 1 + len(steps))
        monkeypatch.setattr(migrations, "MIGRATIONS", dict(enumerate(steps, 1)))

    return become


def renumber(plain):
    plain["round"] += 100


def format_of(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


def test_a_migration_reaches_every_step_done_or_undone(released, next_formats):
    game = opened(released)
    game("done", *["doom +1"] * CHECKPOINT_EVERY, "undo", "undo")
    head, said = game.table.save.head, game.table.transcript()
    before = {number: game.table.save.plain_at(number) for number in range(1, head + 3)}
    game.table.close()

    next_formats(Migration(renumber, sql=("ALTER TABLE game ADD COLUMN weather TEXT",)))
    opened(released).table.close()
    game = opened(released)  # and not a second time
    save = game.table.save
    assert (format_of(released), save.head, game.table.transcript()) == (2, head, said)
    game("redo", "redo")
    while True:
        assert save.plain == {**before[save.head], "round": before[save.head]["round"] + 100}
        if save.head == 1:
            break
        game("undo")
    assert game.refused("undo").code == "nothing-to-undo"


def test_migrations_run_in_turn_and_reach_a_campaigns_scenes(tmp_path, next_formats):
    Game(CAMPAIGN, path=(path := tmp_path / "game.save")).table.close()
    next_formats(
        Migration(lambda plain: plain.update(turns=plain.pop("round"))),
        Migration(lambda plain: plain.update(round=plain.pop("turns") + 100)),
    )
    state = opened(path).table.state
    assert format_of(path) == 3
    assert [state.round, state.parts["campaign"].scenes[1].state().round] == [101, 101]


def stumble(plain):
    plain["round"] //= plain["actions"] == 0


def spoil_the_start(plain):
    if plain["actions"] == 0:
        plain["weather"] = "rain"


@pytest.mark.parametrize("faulty", [Migration(stumble), Migration(spoil_the_start), Migration(renumber, ("DROP IT",))])
def test_a_migration_that_fails_changes_nothing(released, next_formats, faulty):
    next_formats(Migration(renumber, sql=("CREATE TABLE weather (kind TEXT)",)), faulty)
    assert refusal(released, lambda: Save.open(released)).code == "cannot-migrate"
    next_formats()
    assert opened(released).table.state.round < 100


def test_listing_an_older_save_does_not_migrate_it(released, next_formats):
    next_formats(Migration(renumber))
    assert Save.summary(released).system == "conan"
    assert format_of(released) == 1
