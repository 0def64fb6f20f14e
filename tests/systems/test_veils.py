"""What players may know of a foe is an allow-list, so a new field is secret until someone lists it."""

from types import UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import pytest

from encounter_tui import systems
from encounter_tui.engine.base.records import TAGGED, Record
from encounter_tui.engine.secrets import veiled
from encounter_tui.engine.state import Combatant
from tests.playing import Game

for name in systems.NAMES:
    systems.load(name)
KINDS = {
    tag: kind
    for tag, kind in TAGGED.items()
    if issubclass(kind, Combatant) and kind.__module__.startswith("encounter_tui.")
}
IN_PLAIN_SIGHT = {*Combatant.__struct_fields__} - {"alias", "morale", "reaction", "tags", "notes"}
STAND_INS = {"attacks", "followers", "style"}
"""In place of these, players get something other than the default."""


def sample(hint, within=()):
    """A value of that type which is no field's default."""
    origin, args = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return sample(args[0], within)
    if origin is Literal:
        return args[-1]
    if origin is tuple:
        return tuple(sample(each, within) for each in args if each is not ...)
    if origin is dict:
        return {sample(args[0]): sample(args[1], within)}
    if origin is None and issubclass(hint, Record):
        if hint in within:
            return None
        hints = get_type_hints(hint)
        return hint(**{name: sample(hints[name], (*within, hint)) for name in hint.__struct_fields__})
    return {int: 77, float: 7.5, str: "secret", bool: True}[hint]


def test_every_game_is_covered():
    assert {kind.__module__.split(".")[2] for kind in KINDS.values()} == set(systems.NAMES)


@pytest.mark.parametrize("tag", KINDS)
def test_a_field_that_is_not_listed_is_blank_for_a_foe(tag):
    kind = KINDS[tag]
    foe = sample(kind).but(side="foes", out=False)
    blank = kind(**{name: getattr(foe, name) for name in (*IN_PLAIN_SIGHT, *kind.public)})
    for name in set(kind.__struct_fields__) - IN_PLAIN_SIGHT - set(kind.public):
        secret = not getattr(blank, name) if isinstance(getattr(foe, name), bool) else getattr(foe, name)
        seen = getattr(foe.but(**{name: secret}).veiled(), name)
        assert seen != secret, name
        assert seen == getattr(blank, name) or name in STAND_INS, name


@pytest.mark.parametrize("tag", KINDS)
def test_a_hero_hides_nothing(tag):
    hero = sample(KINDS[tag]).but(side="heroes")
    assert hero.veiled() == hero


@pytest.mark.parametrize(
    ("system", "slow", "quick"),
    [("basic", "dex=8", "dex=15"), ("gurps", "speed=4", "speed=7"), ("gurps", "speed=5 dx=9", "speed=5 dx=13")],
)
def test_players_see_the_true_order_of_turns(system, slow, quick):
    game = Game(f'system = "{system}"\nheroes = ["Ann"]')
    game(f"create Slow {slow}; create Quick {quick}")
    names = [row.cells[1].text for row in game.seat("ann", "Ann").table.board().panes[0].rows]
    assert names.index("Quick") < names.index("Slow")


def test_of_a_basic_foes_scores_players_have_only_dex():
    game = Game('system = "basic"')
    game("create Ape str=20 dex=12 pow=7")
    assert veiled(game.table.state).present()[0].characteristics == {"dex": 12}
