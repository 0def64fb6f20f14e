"""Other 2d20 games, whose actors look enough like Conan's to be misread."""

from encounter_tui.engine.names import fold
from encounter_tui.engine.preparing.foundry import Node

_GAMES = (
    # The game, the ids of its Foundry systems, and fields of which any one gives it away.
    ("Cohors Cthulhu", ("cohorscthulhu",), ("attributes.gra", "attributes.gravitas")),
    ("Achtung! Cthulhu", ("ac2d20",), ("attributes.rea",)),
    ("Star Trek Adventures", ("sta",), ("disciplines.conn", "departments.conn")),
    ("Fallout", ("fallout",), ("attributes.luc",)),
    ("Dune", ("dune",), ("Drives.Duty", "drives.duty")),
    ("Infinity", ("infinity", "infinity2d20"), ("skills.hacking", "skills.ballistics", "skills.extraplanetary")),
    ("Mutant Chronicles", ("mutantchronicles", "mc3e"), ("attributes.mentalStrength", "attributes.mental_strength")),
    ("John Carter of Mars", ("jcom", "johncarter"), ("attributes.passion",)),
    ("Dishonored", ("dishonored", "fvttdishonored"), ("styles.boldly",)),
)
_SYSTEM_AT = ("_stats.systemId", "_stats.exportSource.systemId", "flags.exportSource.system")


def system_of(actor: Node) -> str:
    """The id of the Foundry system that wrote it. An old file does not say."""
    return next(filter(None, (actor[place].text for place in _SYSTEM_AT)), "")


def is_conans(system: str) -> bool:
    return "conan" in fold(system)


def other_game(actor: Node) -> str:
    system, data = system_of(actor), actor.payload
    if is_conans(system):
        return ""
    by_id = (game for game, ids, _ in _GAMES if fold(system) in ids)
    by_fields = (game for game, _, fields in _GAMES if any(data[field] for field in fields))
    if game := next(by_id, ""):
        return game
    if game := next(by_fields, ""):
        return f"{game} or a game like it"
    return f'the system "{system[:40]}"' if "2d20" in system else ""
