"""For whom the table waits. What a connected player has to answer, no other screen answers. A script does not wait."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, Literal

from encounter_tui.engine import turns
from encounter_tui.engine.base.records import Value
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import find, parse
from encounter_tui.engine.core import autoplay
from encounter_tui.engine.core.no_gm.chair import no_gm
from encounter_tui.engine.core.waiving import NO_REACTION, TAKE_OVER, Waived
from encounter_tui.engine.edges.seats import Seat
from encounter_tui.engine.guide import Guide
from encounter_tui.engine.params import Context
from encounter_tui.engine.secrets import behind_screen
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.text import listed, printable
from encounter_tui.engine.views.questions import Choice, Question

What = Literal["reaction", "dice", "spends"]
_GOING_ON = ("continue", "done", "roll", "damage", "auto", autoplay.AUTO_FOES)
"""The commands that give a default or dice, whoever's they are."""


class Wait(Value):
    seat: Seat
    what: What
    owner: bool
    """The question itself is theirs, and not only a part in it."""


class Awaiting:
    """At one moment, as it bears on the seat of `guide`."""

    _latest: ClassVar[tuple[State, list[Seat], tuple[Wait, ...]] | None] = None
    """The waits are the same for every seat, and a page's server has a dozen."""

    def __init__(self, guide: Guide, connected: Iterable[Seat]) -> None:
        self._guide, players = guide, [seat for seat in connected if seat.role == "player"]
        if not (latest := Awaiting._latest) or latest[0] is not guide.state or latest[1] != players:
            latest = Awaiting._latest = guide.state, players, self._waits(players)
        self.waits = latest[2]
        self.own = next((wait for wait in self.waits if wait.seat.name == guide.seat.name), None)
        others = (wait for wait in self.waits if wait is not self.own)
        self.ahead = tuple(wait for wait in others if guide.seat.gm or wait.what == "reaction")
        """Those whom this seat must let go first. Players roll in any order."""

    def _waits(self, players: list[Seat]) -> tuple[Wait, ...]:
        state = self._guide.state
        waived = state.part(Waived)
        if not (players and state.frame) or waived.taken_over(state) or behind_screen(state):
            return ()
        question = state.question()
        free = waived.heroes(state) | {who.id for who in state.combatants.values() if who.hidden}
        return tuple(filter(None, (self._wait(seat, question) for seat in players if seat.heroes(state) - free)))

    def _wait(self, seat: Seat, question: Question) -> Wait | None:
        state, reactions = self._guide.state, self._guide.system.reactions
        owner = state.combatants[question.owner] if question.owner else None
        owns = bool(owner and seat.speaks_for(state, owner))
        if owner and owns and owner.id not in seat.heroes(state):
            # A voice in a ship is not a say in each of its stations.
            owns = self._may(seat, f"{question.typed} ?" if question.typed else "continue")
        if not owns and question.typed and state.stack[-1].shares_dice and self._may(seat, "roll ?"):
            return Wait(seat, "dice", owns)
        # What the heroes may add to their own deed is no reaction.
        if not (owner and owner.hero and state.acting and state.acting.hero):
            lines = (each.line for each in (question.default, *question.choices) if each and not each.ordered)
            if any(self._may(seat, line) for line in lines if line.partition(" ")[0] in reactions):
                return Wait(seat, "reaction", owns)
        return Wait(seat, "dice" if question.typed else "spends", owns) if owns else None

    def _may(self, seat: Seat, line: str) -> bool:
        try:
            Guide(self._guide.system, self._guide.state, seat, self._guide.shelf).tried(line)
        except Refusal:
            return False
        return True

    def wanted(self, seat: Seat) -> What | Literal["turn"] | None:
        """What the table wants of that player. Their own dice and spends are a part of their turn."""
        what, seen = next((wait.what for wait in self.waits if wait.seat.name == seat.name), None), self._guide.seen
        who = seen.acting or self._due()
        return "turn" if who and not seat.gm and seat.speaks_for(seen, who) and what != "reaction" else what

    def _due(self) -> Combatant | None:
        """Between the turns of a fight, whoever is next, in a game whose players start their own turns."""
        system, seen = self._guide.system, self._guide.seen
        fighting = (seen.acted or seen.round > 1) and any(who.side == "foes" for who in seen.able())
        if not fighting or seen.stack or not system.commands["turn"].players:
            return None
        return next(iter(turns.waiting(system, seen)), None)

    def holds(self, line: str) -> bool:
        """Whether that line, from this seat, would answer for a player or pass over their answer."""
        if not self.ahead:
            return False
        command = find(self._guide.system, line)[0]
        if command.name in _GOING_ON:
            return not (command.name == "roll" and self._own_dice(line))
        if command.settles:
            return True
        answers = self._guide.seat.gm and not command.aside and command.name not in ("cancel", NO_REACTION)
        return answers and any(self._may(wait.seat, line) for wait in self.ahead)

    def _own_dice(self, line: str) -> bool:
        """Whether it is a free roll, or names someone whose dice may fall beside the players'."""
        guide = self._guide
        try:
            if guide.tried(line).state.stack == guide.state.stack:
                return True
            who = parse(line, Context(guide.system, guide.state, guide.shelf)).args.get("who")
        except Refusal:
            return False
        return isinstance(who, Combatant) and not any(
            wait.what != "dice" or wait.seat.speaks_for(guide.state, who) for wait in self.ahead
        )

    def check(self, line: str) -> None:
        if self.holds(line):
            advice = f" `{TAKE_OVER}` lets you answer." * self._guide.seat.gm
            raise Refusal("not-yours", told(self.ahead) + advice)

    def asked(self, question: Question) -> Question:
        """The question as this seat has it, while anyone is awaited."""
        if not self.waits:
            return question
        default, own = question.default, self.own
        lines = [line for line in question.lines if not line.startswith("Waiting for ")]
        choices = [each for each in question.choices if each.asks or not self.holds(each.line)]
        if default and not default.asks and self.holds(default.line):
            default = None
        if own and own.what != "dice" and (self.ahead or not own.owner or question.caution):
            default = Choice(label="Done" if question.caution else "No reaction", line=NO_REACTION, id=NO_REACTION)
        if own and own.what == "reaction":
            lines.append("Your reaction.")
        elif others := [wait for wait in self.waits if wait is not own]:
            lines.append(told(others))
        if self._guide.seat.gm:
            key = self._guide.system.commands[TAKE_OVER].key
            choices.insert(0, Choice(label="Take over", line=TAKE_OVER, key=key, id=TAKE_OVER))
        question = question.but(lines=tuple(lines), default=default, choices=tuple(choices))
        return question.but(typed="", hint="") if self.ahead else question


def stepped_away(state: State, seat: Seat) -> bool:
    if not ((absent := state.part(Waived).absent) and (own := seat.heroes(state))):
        return False
    # With no GM, whoever is still there has been given the heroes of the absent.
    return own.issubset(absent) if no_gm(state) else not own.isdisjoint(absent)


def marked_away(state: State, own: Seat, connected: Iterable[Seat], names: Iterable[str]) -> tuple[str, ...]:
    """The `names` of a seat's company, saying who has stepped away."""
    away = {printable(seat.called) for seat in connected if stepped_away(state, seat)}
    others = (f"{name} (away)" if name in away else name for name in names)
    return (*others, *["you (away)"] * stepped_away(state, own))


def told(waits: Sequence[Wait]) -> str:
    return f"Waiting for {listed(f'{wait.seat.called} ({wait.what})' for wait in waits)}."
