"""Who is giving a command."""

from functools import cached_property
from typing import Literal

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.names import fold
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.text import listed

Role = Literal["gm", "player", "spectator"]


class Seat(Record, dict=True, gc=True):
    name: str = ""
    """Empty at the machine itself."""
    role: Role = "gm"
    plays: tuple[str, ...] = ()
    remote: bool = False
    """A remote seat may name no file."""
    host: bool = False
    """It would be the GM's, if the game had one."""

    @cached_property
    def gm(self) -> bool:
        return self.role == "gm"

    @property
    def in_charge(self) -> bool:
        return self.gm or self.host

    @property
    def called(self) -> str:
        """For a player's seat, in a sentence."""
        return self.name or "Host"

    @property
    def part(self) -> str:
        """What this seat is for, in a few words."""
        return f"plays {listed(self.plays) or 'nobody yet'}" if self.role == "player" else self.role

    def heroes(self, state: State) -> set[str]:
        """The ids of those whom this seat plays."""
        global _found
        names = self.plays if self.role == "player" else ()
        # Each line that a player tries asks this several times over.
        if (found := _found)[0] is not state.combatants or found[1] != names:
            found = _found = state.combatants, names, {who.id for name in names for who in heroes_named(state, name)}
        return set(found[2])

    def speaks_for(self, state: State, who: Combatant) -> bool:
        return self.gm or not self.heroes(state).isdisjoint(who.voices())


def heroes_named(state: State, name: str) -> list[Combatant]:
    """By the name now or in the file, so that a renamed hero keeps their player; else by one word of one hero's."""
    heroes, wanted = [who for who in state.combatants.values() if who.hero], fold(name)
    if exact := [who for who in heroes if wanted in (fold(who.name), fold(who.stock))]:
        return exact
    partly = [who for who in heroes if wanted in map(fold, f"{who.name} {who.stock}".replace(",", " ").split())]
    return partly if len(partly) == 1 else []


_found: tuple[object, tuple[str, ...], set[str]] = None, (), set()
GM = Seat()
