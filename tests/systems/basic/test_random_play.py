"""Whatever the pick lists offer is played at random: a refusal is the only failure allowed."""

from random import Random

import pytest

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.plain import from_plain, to_plain
from encounter_tui.store.library import Library
from tests.playing import Game
from tests.systems.basic.arena import HEAD, block, fighter

SPELLS = f"mp = 500\nhp = 60\nspells = {list(Library('basic').entries('spells'))}"
CAST = (
    'heroes = ["Amra"]\n',
    block("Mag", "heroes", dex=14, more=SPELLS),
    block("Hex [/]", dex=14, more=f'{SPELLS}\ntags = ["evil"]'),
    fighter("Ann", "heroes", more='shield = "small"\narmor = "mail"\nrolls = "table"'),
    fighter("{target}", weapon="club", more="hidden = true"),
)
OFTEN = ("next", "attack", "cast") * 4
SOMETIMES = ("test", "resist", "struggle", "touch", "area", "dispel", "complete", "sunrise", "equip", "drop", "set")
RULINGS = ("hurt", "lift", "remove", "away", "back", "hide", "reveal", "add", "scene", "end-round", "undo")


def some_line(guide, random):
    question = guide.question()
    if question and random.random() < 0.9:
        typed = [f"{question.typed} {each}" for each in ("?", "?", "success", "4d")] if question.typed else []
        line = random.choice([*(each.line for each in question.choices), *typed, "continue", "continue", "done"])
    else:
        offers = (offer.line for offer in guide.offers())
        line = random.choice([*OFTEN, *offers, random.choice(SOMETIMES), random.choice((*SOMETIMES, *RULINGS))])
    for _ in range(4):
        if (prompt := guide.prompt(line)) is None:
            break
        if not prompt.choices:
            return guide.typed(prompt, random.choice(("0", "3", "+2", "true")))
        choice = random.choice(prompt.choices)
        line = choice.line
        if not choice.asks:
            break
    return f"force {line}" if random.random() < 0.15 else line


def play(seed, moves):
    game, random = Game(HEAD + "".join(CAST), seed=seed), Random(seed)
    player, done = game.seat("mag", "Mag").table, 0
    for _ in range(moves):
        try:
            game.table.submit(some_line(game.table.guide(), random))
            done += 1
        except Refusal as refusal:
            assert refusal.code != "internal", refusal.__context__
        state = game.table.state
        assert from_plain(to_plain(state)) == state
        assert all(who.hp is None or 0 <= who.hp <= who.max_hp for who in state.present())
        game.table.board(), game.table.guide().odds()
        seen = repr((player.board(), player.guide().question(), player.guide().offers()))
        assert not any(who.hidden and who.name == "{target}" for who in state.present()) or "{target}" not in seen
    return done


@pytest.mark.parametrize("seed", range(2))
def test_random_play(seed):
    assert play(seed, 100) > 50
