"""Bundled fights with a seat for each hero, counting the GM's keys that decide nothing."""

from contextlib import ExitStack
from typing import NamedTuple

import pytest

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.table import company
from encounter_tui.table.offers.offering import Offering
from tests.playing import Game

ROUNDS = 4
NO_DECISION = {
    *("cancel", "adjust", "modifier", "auto", "take-over", "spend", "assist", "reveal", "reroll-d20"),
    *("location", "cover", "success", "failure", "critical", "fumble"),
}
"""Rulings, and other ways to give the same dice. A question that offers only these leaves nothing to decide."""


def decides_nothing(asked):
    to_tell = asked.caution or asked.referred_from  # a Complication, or a fumble
    return not to_tell and all(each.id in NO_DECISION for each in asked.choices)


class Key(NamedTuple):
    line: str
    idle: bool


class Fight:
    """Everyone attacks if they can, or else closes in, and takes Enter's answer to every question."""

    def __init__(self, gm, players):
        self.gm, self.players, self.keys, self.moved = gm, players, [], None

    def press(self, game, line, *, keys=1, idle=False):
        game.table.submit(line, onward=True)
        if game is self.gm:
            self.keys += [Key(line, idle)] * keys

    def tries(self, game, line, **how):
        try:
            self.press(game, line, **how)
        except Refusal:
            return False
        return True

    def answer(self):
        for game in (*self.players, self.gm):
            if (asked := Offering(game.table).question) and asked.default:
                return self.press(game, asked.default.line, idle=decides_nothing(asked))
        raise AssertionError(f"Nobody can answer: {self.gm.question}")

    def act(self):
        if any(each.key == "a" and each.first for each in Offering(self.gm.table).commands):
            self.press(self.gm, "next", keys=0)  # the key of the foe's action starts its turn
        state = self.gm.table.state
        who, turn = state.acting, (state.round, state.turn)
        game = next((each for each in self.players if who and each.table.seat.speaks_for(state, who)), self.gm)
        enemies = [each for each in state.able() if who and each.side != who.side and not each.hidden]
        lines = [f"{verb} {each.ref}" for verb in ("attack", "arrows") for each in enemies]
        if self.moved != turn:
            lines += [f"injure {each.ref} 1d" for each in enemies]
            lines += [f'{verb} "{each.zone}"' for verb in ("move", "sail") for each in enemies if each.zone != who.zone]
        if any(self.tries(game, line, keys=2) for line in lines):
            self.moved = turn
        elif not any(self.tries(each, "next") for each in self.players):
            self.pass_on(game, who)

    def pass_on(self, game, who):
        """To end a foe's turn is a decision only while the foe could do more."""
        if game is self.gm or not self.tries(game, "end"):
            spent = not who or any(each.lull for each in Offering(self.gm.table).choices)
            self.press(self.gm, "next", idle=spent)

    def play(self):
        for _ in range(500):
            state = self.gm.table.state
            if state.round > ROUNDS or not {"heroes", "foes"} <= {who.side for who in state.able()}:
                return self.keys
            self.answer() if state.stack else self.act()
        raise AssertionError(f"The fight has stalled: {self.gm.question}")


def gms_keys(name, folder, opening="", seed=1):
    gm = Game(name, path=folder / "fight.save", seed=seed)
    players = [gm.seat(f"seat{at}", who.name) for at, who in enumerate(gm.table.state.able()) if who.hero]
    with ExitStack() as seats:
        for player in players:
            seats.enter_context(company.seated(gm.table.save.path, player.table.seat, guest=True))
        gm(opening)
        return Fight(gm, players).play()


FIGHTS = [
    *("first-fight", "skirmish", "witch-of-the-quarry", "drowned-shrine", "sea-fight", "grapples-at-dawn"),
    *("duel-of-champions", "temple-of-the-coil", "snake-cult-raid", "dark-citadel", "dark-citadel/prison"),
]


@pytest.mark.parametrize(
    ("name", "opening"),
    [
        *((name, "") for name in FIGHTS),
        *((name, "orders foes defend 1") for name in ("first-fight", "duel-of-champions", "snake-cult-raid")),
        ("ogres-at-the-ford", "reveal foes"),
    ],
)
def test_fewer_than_one_in_twenty_of_the_gms_keys_decide_nothing(name, opening, tmp_path):
    keys = gms_keys(name, tmp_path, opening)
    idle = [key.line for key in keys if key.idle]
    assert len(idle) < 0.05 * len(keys), idle
