"""Two games that differ only in secrets look the same to a player, until a secret acts or is revealed."""

import json
import re

import msgspec
import pytest

from encounter_tui import systems
from encounter_tui.engine import turns
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.names import quoted
from encounter_tui.web.page.visit import Visit
from tests.playing import Game
from tests.test_conformance import FIGHTS, begin_round, sides
from tests.wandering import Wanderer, look

SEEDS = (1,)
MOVES = 40


class Twins:
    """One fight twice over, each with a player who has all the heroes."""

    def __init__(self, system):
        self.games = [Game(FIGHTS[system]) for _ in range(2)]
        self.heroes, self.foes = sides(self.games[0])
        self.players = [game.seat("ana", *(who.name for who in self.heroes)) for game in self.games]

    def each(self, *scripts):
        for game, script in zip(self.games, scripts, strict=True):
            game(script)

    def play(self, seed, gm_moves, until=lambda: False):
        """The player moves at random, and `gm_moves` for the foes."""
        wanderer = Wanderer(self.players[0].table, seed)
        for move in range(MOVES):
            if until():
                break
            if move % 2:
                gm_moves()
            else:
                line = line_of(wanderer)
                same(line, *(answer(player, line) for player in self.players))
            same(move, *(look(player.table) for player in self.players))
            same(move, *(sent_to_a_page(player.table) for player in self.players))
        same("export", *(player.table.markdown() for player in self.players))


def line_of(wanderer):
    try:
        return wanderer.line()
    except Refusal:
        return "state"


def answer(game, line):
    """The reply to a line, with the lists that lead on from it."""
    guide = game.table.guide()
    said = [guide.complete(f"{line.split()[0]} ")]
    for ask in (lambda: guide.prompt(line.split()[0]), lambda: game.table.submit(line).log):
        try:
            said.append(ask())
        except Refusal as refusal:
            assert refusal.code != "internal", (line, refusal.__context__)
            said.append((refusal.code, refusal.message))
    return json.dumps(msgspec.to_builtins(said))


def sent_to_a_page(table):
    return msgspec.json.encode(Visit(table).view()).decode()


def same(when, one, other):
    assert re.split(", |\n", one) == re.split(", |\n", other), when


def goes_on(game):
    """Takes the default, or starts the turn after a foe's."""
    if game.question:
        line = game.question.default.line if game.question.default and not game.question.default.asks else "cancel"
        answer(game, line)
    elif not (game.table.state.acting and game.table.state.acting.hero):
        answer(game, "force next")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("other", ["remove Xyzzy", "secret Elsewhere"])
@pytest.mark.parametrize("system", systems.NAMES)
def test_lurkers_notes_and_secret_rolls_make_no_difference(system, other, seed):
    twins = Twins(system)
    for game in twins.games:
        begin_round(game)
        game(f"secretly add {quoted(twins.foes[0].stock)}")
        game(f"secretly rename {game.table.state.present()[-1].ref} Xyzzy")
    hero = twins.heroes[0].ref
    twins.each(
        f"secretly place Xyzzy {hero}; secret Plugh; secretly hurt Xyzzy 1; secretly condition {hero} cursed",
        other,
    )

    def gm_moves():
        for game in twins.games:
            goes_on(game)
        twins.games[0]("secretly roll 1d20")

    def lurker_is_next():
        """Its turn takes time, which no view can hide. In CROM its card also alters the next round's shuffle."""
        table = twins.games[0].table
        queue = turns.waiting(table.system, table.state)
        return "remove" in other and all(who.hidden for who in queue[:1])

    twins.play(seed, gm_moves, until=lurker_is_next)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", systems.NAMES)
def test_true_names_make_no_difference(system, seed):
    twins = Twins(system)
    for game, name in zip(twins.games, ("Xyzzy", "Plughs"), strict=True):
        for at, who in enumerate(twins.foes):
            game(f"alias {who.ref} Mask{at}x; secretly rename {who.ref} {name}{at}x")
        begin_round(game)
    wanderer = Wanderer(twins.games[0].table, seed)

    def gm_moves():
        line = line_of(wanderer)
        command = twins.games[0].table.system.commands.get(line.removeprefix("force ").split()[0])
        if command and command.name not in ("reveal", "alias", "rename", "note", "secretly"):
            answer(twins.games[0], line)
            answer(twins.games[1], line.replace("Xyzzy", "Plughs"))

    twins.play(seed, gm_moves)
