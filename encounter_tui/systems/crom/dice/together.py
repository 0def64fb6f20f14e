"""The rolls of a whole group, whose dice fall at once."""

from collections.abc import Sequence
from itertools import islice

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice import owing
from encounter_tui.engine.dice.typed import groups_of, left_to_app, sides_of, words_of
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.text import count, listed
from encounter_tui.engine.views.questions import Question
from encounter_tui.systems.crom.dice import stakes
from encounter_tui.systems.crom.dice.stakes import Stake
from encounter_tui.systems.crom.dice.throws import Throw


def named(people: Sequence[Combatant]) -> str:
    """`Guard 1, 2 and 3`, where all are plain copies of one."""
    if all(str(who) == f"{people[0].stock} {who.number}" for who in people):
        return f"{people[0].stock} {listed(sorted(who.number for who in people))}"
    return listed(people)


def in_turn(each: Sequence[Stake]) -> str:
    """The dice of several stakes, as they are typed."""
    return " + ".join(str(stake.dice) for stake in each if stake.dice)


class Together(Throw):
    """The stakes of those who act are committed as it opens. Any that defend follow them."""

    def parties(self) -> list[list[int]]:
        """The places of the dice that are still owed, for each side that owes some."""
        owed = [(at, stake.use) for at, stake in enumerate(self.stakes) if stake.total is None and stake.dice]
        sides = ([at for at, use in owed if (use == "defence") == defends] for defends in (False, True))
        return [side for side in sides if side]

    def _by_hand(self, state: State, party: Sequence[int]) -> list[int]:
        return [at for at in party if self.stakes[at].fighter(state).rolls == "table"]

    def question(self, state: State) -> Question:
        question = super().question(state)
        if self.asked is not None or not (parties := self.parties()):
            return question
        typed = [hands for party in parties if (hands := self._by_hand(state, party))] or parties
        whole = " vs ".join(str(sum(self.stakes[at].dice for at in party)) for party in typed)
        stem = "roll" if typed[0][0] in parties[0] else "roll ? vs"
        return question.but(typed=stem, hint=f"{whole} faces in turn, or totals: 7t + 9t 1s")

    def roll(self, step: Step, typed: str, who: Combatant | None) -> None:
        if (at := self.asked) is not None:
            defender = self.stakes[at].fighter(step.state)
            step.on_behalf(defender)
            raise Refusal("not-now", f"{defender} has yet to say how many dice defend. Give `defend` first.")
        super().roll(step, typed, who)

    def _groups(self, step: Step, typed: str, who: Combatant | None) -> dict[int, str]:
        parties, parts = self.parties(), sides_of(typed)
        owed = owing.by(who, {at: self.stakes[at].who for party in parties for at in party}, "now")
        mine = owing.from_seat(step.seat, step.state, owed) or owed
        own = [[at for at in party if at in mine] for party in parties]
        if len(parts) > max(1, len(parties)):
            raise Refusal("dice-count", "Only one side owes dice here. Leave out `vs`.")
        groups = dict.fromkeys(mine, "")
        # Faces with no `vs` are for the first side in which the seat has dice.
        start = next((at for at, places in enumerate(own) if places), 0) if len(parts) == 1 else 0
        for places, party, part in zip(own[start:], parties[start:], parts, strict=False):
            if not left_to_app(part):
                # Faces for a side that is not this seat's are refused as they fall.
                groups |= self._dealt(step.state, places or party, part)
        return groups

    def _dealt(self, state: State, places: Sequence[int], typed: str) -> dict[int, str]:
        """Shares out one side's faces: to all of it, or else to those who roll real dice."""
        groups, words = groups_of(typed), words_of(typed)
        for rollers in (places, self._by_hand(state, places)):
            if len(groups) == len(rollers):
                return dict(zip(rollers, groups, strict=True))
            numbers = [self.stakes[at].dice for at in rollers]
            if len(groups) == 1 and len(words) == sum(numbers) and not stakes.is_called(typed):
                faces = iter(words)
                return {at: " ".join(islice(faces, number)) for at, number in zip(rollers, numbers, strict=True)}
        owed = [self.stakes[at] for at in places]
        wanted = f"{count(sum(stake.dice for stake in owed), 'face')} in turn ({in_turn(owed)})"
        raise Refusal("dice-count", f"Give {wanted}, or {count(len(owed), 'total')} with + between them.")
