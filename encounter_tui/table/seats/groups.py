"""Whose seats are whose. A group is a party file, or for a game that has none, the game itself."""

from contextlib import suppress
from pathlib import Path

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.files.stock import as_list, given
from encounter_tui.engine.text import printable
from encounter_tui.store import parties
from encounter_tui.store.save import Save
from encounter_tui.store.text import guessing, toml


def of_party(path: Path) -> str:
    return printable(str(path.resolve()))


def at(save: Save) -> tuple[str, ...]:
    """The groups that a game admits. A new seat joins the first."""
    assert save.path
    # The seed's top tells a game from an earlier one that was saved under the same name. Play moves only its foot.
    game = printable(f"{save.path.resolve()}#{save.state_of(save.plain).seed >> 40:04x}")
    return (party, game) if (party := _party(save)) else (game,)


def _party(save: Save) -> str:
    """The first that the game's file names, since any others may be hirelings whom several groups share."""
    if (source := Path(save.source)).is_absolute():
        with suppress(Refusal):
            for name in as_list(given(guessing.headed(toml.read(source)), "party"))[:1]:
                party, edition = of_party(parties.find(str(name), source.parent)), save.edition()
                # The file may have been given to another party since this game read it.
                return party if not edition or party in edition.files else ""
    return ""


def named(group: str) -> str:
    path = Path(group.rpartition("#")[0] or group)
    return f"the {'party' if group.lower().endswith('.toml') else 'game'} {printable(path.stem)}"
