"""Whatever the screen offers can be pressed, in any order, and every pool still adds up."""

from random import Random

import pytest

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.systems.crom.figures.fighters import fighters
from tests.playing import Game

LEFT_OUT = ("History", "Notes", "Scene", "Dice")


def some_line(guide, random):
    question = guide.question()
    deeds = [
        each for each in guide.commands() if not each.blocked and each.group not in LEFT_OUT and each.id != "scene"
    ]
    if random.random() < 0.93:
        deeds = [each for each in deeds if each.group != "Rulings"]
    offered = (
        [*[question.default] * 6, *question.choices]
        if question and random.random() < 0.95
        else [*guide.offers(), *deeds]
    )
    choice = random.choice([each for each in offered if each] or question.choices)
    while choice.asks and (prompt := guide.prompt(choice.line)):
        if not prompt.choices:
            return guide.typed(prompt, str(random.randint(0, 5)))
        choice = random.choice(prompt.choices)
    return ("force " if random.random() < 0.1 else "") + choice.line


def play(name, seed, steps):
    game, random = Game(name, seed=seed), Random(seed)
    player = game.seat("one", "Conan")
    for _ in range(steps):
        try:
            game.table.submit(some_line(game.table.guide(), random))
        except Refusal as refusal:
            assert refusal.code != "internal", refusal.__context__
            continue
        for table in (game.table, player.table):
            table.board()
            table.guide().odds()
            table.projection()
        for who in fighters(game.table.state):
            assert 0 <= who.free.total <= who.pool, who
            assert min(who.lost, who.burnt, who.magic, who.shield, who.shield_used) >= 0, who
    return game


@pytest.mark.parametrize(("name", "seed"), [("snake-cult-raid", 1), ("dark-citadel/citadel", 2)])
def test_random_play(name, seed):
    assert len(play(name, seed, 150).table.save.standing()) > 50
