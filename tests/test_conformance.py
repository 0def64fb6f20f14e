"""What every system must do. A new game joins by its name in `systems.NAMES` and a bundled encounter."""

import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from encounter_tui import systems
from encounter_tui.engine import turns
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.plain import from_plain, to_plain
from encounter_tui.engine.names import quoted
from encounter_tui.store import encounters
from encounter_tui.store.save import Save
from encounter_tui.table.opening import improvise
from encounter_tui.table.table import Table
from tests.playing import Game
from tests.wandering import TYPED, Meddler, Wanderer, look

BUNDLED = [listing.name for listing in encounters.bundled()]
FIGHTS = {"conan": "skirmish", "basic": "basic.toml", "crom": "crom.toml", "gurps": "ogres-at-the-ford"}
APPS_KEYS = {":", "?", "q", "u", "U", "y", "Y", "i", "x", "/", "!", ",", *"0123456789"}
MARKS = re.compile(r"\\u000[1-4]|[\x01-\x04]")
every_system = pytest.mark.parametrize("system", systems.NAMES)


def sides(game):
    people = game.table.state.present()
    return [who for who in people if who.hero], [who for who in people if who.side == "foes"]


def begin_round(game):
    """Takes whatever the game puts forward until a turn has begun."""
    for _ in range(40):
        if game["turn"]:
            return
        try:
            game("next")
        except Refusal:
            game("done" if game.question else "force next")


@every_system
def test_each_command_has_help_and_a_key_of_its_own(system):
    commands = systems.load(system).commands.values()
    keys = [command.key for command in commands if command.key and command.rule]
    assert [command.name for command in commands if not command.help] == []
    assert [key for key in keys if keys.count(key) > 1 or key in APPS_KEYS] == []


@every_system
def test_state_has_the_promised_keys(system):
    state = Game(FIGHTS[system]).state
    assert (state["round"], state["turn"], state["pending"], state["trials"]) == (1, None, None, {})
    for who in state["combatants"].values():
        assert {"id", "zone", "out", "conditions"} <= set(who)


@pytest.mark.parametrize("name", BUNDLED)
def test_random_play_is_only_ever_refused_undoes_to_the_start_and_reopens_equal(name, tmp_path):
    game = Game(name, path=tmp_path / "game.save")
    game.table.save._db.execute("PRAGMA synchronous = OFF")
    opening, told = game.table.state, game.table.markdown()
    gm = Wanderer(game.table, name)
    player = Wanderer(game.seat("ana", *(who.name for who in sides(game)[0])).table, name)
    for move in range(80):
        wanderer = player if move % 4 == 3 else gm
        wanderer.move()
        if move % 7 == 0:
            assert not MARKS.search(look(wanderer.table))
        if question := game.table.guide().question() if move % 3 == 0 else None:
            # One command's choices may share a key, as a parry with each of two weapons does. The key lists them.
            keys = [key for key, _ in {(choice.key, choice.id) for choice in question.choices} if key]
            assert len(set(keys)) == len(keys) and not APPS_KEYS & set(keys), question
    assert not MARKS.search("".join(gm.heard + player.heard))
    ending, story = game.table.state, game.table.markdown()
    assert from_plain(json.loads(json.dumps(to_plain(ending)))) == ending
    again = Game(table=Table(Save.open(tmp_path / "game.save")))
    assert (again.table.state, again.table.markdown()) == (ending, story)
    undone = 0
    while game.table.save.head > 1:
        undone += bool(game("undo"))
    assert (game.table.state, game.table.markdown()) == (opening, told)
    game(*["redo"] * undone)
    assert (game.table.state, game.table.markdown()) == (ending, story)


@every_system
def test_so_is_play_that_is_undone_and_corrected_while_the_gm_comes_and_goes(system, tmp_path):
    game = Game(FIGHTS[system], path=tmp_path / "game.save")
    game.table.save._db.execute("PRAGMA synchronous = OFF")
    meddler = Meddler(game.table, system)
    for _ in range(150):
        meddler.move()
    assert {"chair", "undo", "correct"} <= {line.split()[0] for line in meddler.played}
    assert not MARKS.search("".join(meddler.heard) + look(game.table))
    again = Table(Save.open(tmp_path / "game.save"))
    assert (again.state, again.markdown()) == (game.table.state, game.table.markdown())


@settings(max_examples=8)
@given(st.sampled_from(["well.toml", "sea-fight.toml", "mob.toml"]), st.integers())
def test_momentum_stays_within_six_and_doom_at_zero_or_more(name, seed):
    game = Game(name, seed=seed)
    wanderer = Wanderer(game.table, seed)
    for _ in range(50):
        wanderer.move()
        momentum, doom = (meter.value for meter in game.table.board().meters[:2])
        assert 0 <= momentum <= 6 and doom >= 0


@every_system
@settings(max_examples=25)
@given(data=st.data())
def test_any_line_is_carried_out_or_plainly_refused(system, data):
    game = Game(FIGHTS[system])
    begin_round(game)
    known = [*TYPED, "with", "for", "on", "to", "vs", "+", '"', *map(quoted, game["combatants"]), *game["zones"]]
    words = st.lists(st.sampled_from(known) | st.text(max_size=5), max_size=4)
    for name, rest in data.draw(
        st.lists(st.tuples(st.sampled_from(list(game.table.system.commands)), words), min_size=20, max_size=20)
    ):
        line = " ".join((name, *rest))
        assert all(isinstance(each, str) for each in game.table.guide().complete(line))
        try:
            game.table.submit(line)
        except Refusal as refusal:
            assert refusal.code != "internal", (line, refusal.__context__)


@every_system
def test_players_never_learn_of_the_hidden_or_the_secret(system):
    game = Game(FIGHTS[system], seed=987654321)
    heroes, foes = sides(game)
    game("" if foes[0].hidden else f"hide {foes[0].ref}", f"rename {foes[0].ref} Xyzzy; secret Plugh")
    player = Wanderer(game.seat("ana", *(who.name for who in heroes)).table, 1)
    for _ in range(30):
        player.move()
        player.heard.append(look(player.table))
        with suppress(Refusal):
            game("done" if game.question else "force next")
    seen = "".join([*player.heard, player.table.markdown()])
    assert "Xyzzy" in game.table.markdown()
    assert [secret for secret in ("Xyzzy", "Plugh", "987654321") if secret in seen] == []


@every_system
def test_players_get_null_for_a_foes_numbers(system):
    game = Game(FIGHTS[system])
    foe = sides(game)[1][0]
    game(f"reveal {foe.ref}" if foe.hidden else "")
    shown = game.seat("", role="spectator").state["combatants"][foe.name]
    assert foe.numbers() and all(shown[key] is None for key in foe.numbers())


@every_system
def test_comings_and_goings_never_skip_or_repeat_a_turn(system):
    game = Game(FIGHTS[system])
    begin_round(game)
    table = game.table
    *staying, leaver = turns.waiting(table.system, table.state)
    taken = [game["turn"]]
    game(f"remove {leaver.ref}; add {quoted(leaver.stock)}")
    newcomer = table.state.present()[-1]
    while turns.waiting(table.system, table.state):
        game("next")
        taken.append(game["turn"])
    assert game["round"] == 1 and newcomer.id != leaver.id
    assert len(set(taken)) == len(taken)
    assert set(taken[1:]) - {newcomer.name} == {who.name for who in staying}


@every_system
def test_a_fight_can_be_made_up_from_names_alone_and_carried_on(system):
    game = Game(table=Table(improvise(["Amra", "Orc [/]"], system=system)))
    for at, (fields, _) in enumerate(game.table.system.examples):
        game(f"create Thing{at} {fields}")
    game("zone Yard; condition amra cursed; note so it begins; scene")
    assert {"Amra", "Orc [/]"} <= set(game["combatants"])
    assert (game["scene"], game["Amra.conditions"]) == (2, ["cursed"])


@every_system
def test_undo_is_no_reroll(system):
    game = Game(FIGHTS[system])
    first = game("roll 10d20")
    game("undo; note meanwhile")
    assert game("roll 10d20") == first
    assert game("undo; fresh; roll 10d20").splitlines()[-1] != first
