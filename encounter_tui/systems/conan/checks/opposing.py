"""A test that the other side may oppose: standing orders answer for them, and a hero's dice wait face down."""

from collections.abc import Sequence

from encounter_tui.engine.base.records import Value
from encounter_tui.engine.dice.sums import Reasons
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.views.questions import Question
from encounter_tui.procedures import orders
from encounter_tui.systems.conan.checks import choosing, lulls, reacting
from encounter_tui.systems.conan.checks.contest import Contest


class Reaction(Value):
    who: Combatant
    line: str
    less: Reasons = ()


class Opposed(Contest):
    def usual_defence(self, state: State) -> Reaction | None:
        """The one that standing orders are about, while it is yet to be made."""
        return None

    def stand_ins(self, state: State) -> Sequence[Combatant]:
        """Those who could take it in the target's place, and have no orders to answer for them."""
        return ()

    def ordered(self, state: State) -> str | None:
        """The line that the target's orders give: nothing if they decline, and None if there are no orders."""
        if self.judged or not any(who.orders for who in state.combatants.values()):
            return None
        if not (defence := self.usual_defence(state)):
            return None
        who, less = defence.who, defence.less
        if not (order := orders.of(state, who)):
            return None
        able = not reacting.cannot_react(who) and reacting.affords(state, who, less)
        return defence.line if able and order.allows(reacting.reaction_cost(who.reactions, less)) else ""

    def declined(self, state: State) -> bool:
        return self.ordered(state) == ""

    def face_down(self, state: State) -> bool:
        """Whether a hero's dice are in, and a foe has yet to react or to buy dice."""
        if self.judged or not (self.efforts and self.efforts[0].complete and self.actor(state).hero):
            return False
        return not self.unread(state) and (self.opposable(state) or self._owing_foe(state) is not None)

    def _owing_foe(self, state: State) -> Combatant | None:
        who = state.combatants[self.efforts[-1].who]
        return who if len(self.efforts) > 1 and not (self.efforts[1].complete or who.hero) else None

    def why(self, state: State) -> tuple[str, ...]:
        return Contest.why(self._unrolled(state), state)

    def odds(self, state: State) -> tuple[str, ...]:
        return Contest.odds(self._unrolled(state), state)

    def open_odds(self, state: State) -> tuple[str, ...]:
        return () if self.efforts and self.efforts[0].complete and not self.judged else Contest.open_odds(self, state)

    def _unrolled(self, state: State) -> Contest:
        if not self.face_down(state):
            return self
        effort = self.efforts[0]
        return self.with_effort(0, effort.with_hands([hand.but(faces=None, called=None) for hand in effort.hands]))

    def question(self, state: State) -> Question:
        asked = Contest.question(self, state)
        if self.judged:
            return self._fended_off(state, asked)
        if self.abandoned(state) or self.unread(state):
            return asked
        return self._obeying(state, self._covered(state, asked) if self.face_down(state) else asked)

    def _covered(self, state: State, asked: Question) -> Question:
        # A reroll on offer would show the faces. It is offered again once they are turned up.
        uses = choosing.worthwhile(state)
        telling = {choosing.choice(state, use).line for use in uses if use.bearer.hero}
        asked = asked.but(
            lines=(f"The dice of {self.efforts[0].leader.name(state)} are in, face down.", *asked.lines[1:]),
            choices=tuple(each for each in asked.choices if each.line not in telling),
        )
        foe = self._owing_foe(state)
        if not (foe and orders.stand(state, foe)) or any(not use.bearer.hero for use in uses):
            return asked
        return orders.rolled(state, foe, asked)

    def _obeying(self, state: State, asked: Question) -> Question:
        if (line := self.ordered(state)) is None or not (defence := self.usual_defence(state)):
            return asked
        choices = tuple(each.but(ordered=True) if each.line == defence.line else each for each in asked.choices)
        if not line:
            return asked.but(choices=choices)
        default = orders.obeyed(next(each for each in choices if each.line == line))
        return asked.but(choices=choices, default=default.but(lull=None) if self.stand_ins(state) else default)

    def _fended_off(self, state: State, asked: Question) -> Question:
        """A foe who defends under orders keeps what Momentum it wins."""
        if self.winner != 1 or self.tie or any(effort.complications for effort in self.efforts) or not asked.default:
            return asked
        who = state.combatants[self.efforts[1].who]
        if who.hero or asked.default.lull or not orders.stand(state, who):
            return asked
        return asked.but(default=asked.default.but(lull=lulls.barring_abilities(state)))
