"""3d6 rolls that several may owe at once, from the app, from real dice, or called out."""

import re
from collections.abc import Iterable

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice import owing
from encounter_tui.engine.dice.typed import APP, Callout, groups_of, sides_of
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.text import count, gm_only, listed
from encounter_tui.engine.views.questions import Choice, Question
from encounter_tui.procedures.attitude.modifiers import Modified, Modifier, itemised, net
from encounter_tui.procedures.attitude.success import Outcome, outcome, throw
from encounter_tui.systems.gurps.characters import Character, shown

_MADE_BY, _MISSED_BY = Callout("([0-9]{1,3}) ?s"), Callout("([0-9]{1,3}) ?f")
_AT = re.compile(r"(.*?)\s*\bat ([0-9]{1,3})", re.IGNORECASE)


class Attempt(Record):
    who: str
    skill: str
    """An attribute, a skill, or a bare target such as `12`."""
    modifiers: tuple[Modifier, ...] = ()
    opposing: bool = False
    """Its dice are typed after `vs`."""
    result: Outcome | None = None
    score: int | None = None
    """One that was worked out, as a defence is."""

    def base(self, state: State) -> int | None:
        if self.score is not None:
            return self.score
        return int(self.skill) if self.skill.isdecimal() else state.get(self.who, Character).score(self.skill)

    @property
    def name(self) -> str:
        return "3d6" if self.skill.isdecimal() else shown(self.skill)


class Rolling(Modified):
    attempts: tuple[Attempt, ...]

    def title(self, state: State) -> str:
        raise NotImplementedError

    def conclude(self, step: Step) -> None:
        """Called once every attempt has its result."""
        raise NotImplementedError

    def offers(self) -> tuple[Choice, ...]:
        return ()

    def modifiers_of(self, attempt: Attempt) -> tuple[Modifier, ...]:
        """The GM's ticks are for the side that began it."""
        return attempt.modifiers if attempt.opposing else (*attempt.modifiers, *self.modifiers)

    @property
    def begun(self) -> bool:
        return any(attempt.result for attempt in self.attempts)

    @property
    def shares_dice(self) -> bool:
        return True

    @property
    def owed(self) -> dict[int, Attempt]:
        return {at: attempt for at, attempt in enumerate(self.attempts) if attempt.result is None}

    def concerns(self, id: str) -> bool:
        # A roll by a whole side goes on without one of it.
        return len(self.attempts) <= 2 and any(each.who == id for each in self.attempts)

    def why(self, state: State) -> tuple[str, ...]:
        return tuple(f"{state.combatants[each.who]} rolls {self.working(state, each)}." for each in self.owed.values())

    def target(self, state: State, attempt: Attempt) -> int | None:
        base = attempt.base(state)
        return None if base is None else base + net(self.modifiers_of(attempt))

    def working(self, state: State, attempt: Attempt) -> str:
        """Such as `Perception at 7 (12, range -5)`. Players read a hero's sum, and not what goes into it."""
        who, base, modifiers = state.combatants[attempt.who], attempt.base(state), self.modifiers_of(attempt)
        if base is None:
            return attempt.name + (f"{net(modifiers):+}{gm_only(f' ({itemised(modifiers)})')}" if modifiers else "")
        parts = gm_only(f" ({base}, {itemised(modifiers)})") if modifiers else ""
        return attempt.name + who.private(f" at {base + net(modifiers)}{parts}")

    def question(self, state: State) -> Question:
        first, *others = self.owed.values()
        who = state.combatants[first.who]
        seen = [state.combatants[each.who] for each in others]
        waiting = gm_only(f"Then {listed(seen, most=6)}.") if others else ""
        unknown = first.base(state) is None
        give = Choice(label=f"Give {who}'s {first.name}", line=f"set {who.ref} {first.skill}", key="s", asks=True)
        return Question(
            title=self.title(state),
            lines=(f"{who} rolls {self.working(state, first)}. {waiting}".strip(),),
            owner=who.id,
            default=Choice(label="Roll", line="continue"),
            choices=(
                *((give,) if unknown else ()),
                *(() if self.begun else self.modifier_choices()),
                *self.offers(),
                Choice(label="Cancel", line="cancel"),
            ),
            typed="roll",
            hint=f"{'11 at 13' if unknown else '3 faces, the total'}, or a margin: 2s, 2f",
        )

    def advance(self, step: Step) -> None:
        mine = self._mine(step)
        ready = {at: APP for at, each in mine.items() if self._app_rolls(step.state, each)}
        if not ready:
            first = next(iter(mine))
            step.may_roll_for(step.state.combatants[mine[first].who])
            ready = {first: APP}
        self._fill(step, ready)

    def roll(self, step: Step, typed: str, who: Combatant | None) -> None:
        mine = self._mine(step, who)
        given = dict(_shared_out(typed, mine)) if typed.strip() else dict.fromkeys(mine, APP)
        rest = {at: APP for at, each in mine.items() if who is None and self._app_rolls(step.state, each)}
        self._fill(step, rest | given)

    def _mine(self, step: Step, who: Combatant | None = None) -> dict[int, Attempt]:
        owed = {at: each.who for at, each in self.owed.items()}
        mine = owing.from_seat(step.seat, step.state, owed)
        step.on_behalf(step.state.combatants[next(iter((mine or owed).values()))])
        return {at: self.attempts[at] for at in owing.by(who, mine, "here")}

    @staticmethod
    def _app_rolls(state: State, attempt: Attempt) -> bool:
        return state.combatants[attempt.who].rolls == "app" and attempt.base(state) is not None

    def unaided(self, state: State) -> bool:
        """Whether the app can roll all that is owed."""
        return all(self._app_rolls(state, attempt) for attempt in self.owed.values())

    def _fill(self, step: Step, typed: dict[int, str]) -> None:
        attempts, alike = list(self.attempts), dict[tuple[str, str], list[tuple[Combatant, str]]]()
        for at in sorted(typed):
            result, dice = self._result(step, attempts[at], typed[at])
            attempts[at], who = attempts[at].but(result=result), step.state.combatants[attempts[at].who]
            # Copies of a foe share one line.
            key = who.id if who.hero else who.stock, self.working(step.state, attempts[at])
            alike.setdefault(key, []).append((who, f"{dice}{result}"))
        lines = []
        for (_, working), rollers in alike.items():
            people, results = zip(*rollers, strict=True)
            lines.append(f"{listed(people)} {'rolls' if len(people) == 1 else 'roll'} {working}: {'; '.join(results)}.")
            step.say(people[0].private(lines[-1]), "dice")
        step.explain(*lines)
        frame = step.revise(self.but(attempts=tuple(attempts)))
        if not frame.owed:
            frame.conclude(step)

    def _result(self, step: Step, attempt: Attempt, typed: str) -> tuple[Outcome, str]:
        who = step.state.get(attempt.who, Character)
        if called := (made := _MADE_BY.read(typed)) or _MISSED_BY.read(typed):
            step.dice_fell = True
            return Outcome(margin=called[0] if made else -max(1, called[0])), "called, "
        if (told := _AT.fullmatch(typed)) and attempt.base(step.state) is None:
            step.update(who, **who.scored(attempt.skill, int(told[2])))
        elif told:
            raise Refusal("no-change", f"{who}'s {attempt.name} is already known. Leave out `at`; `set` changes it.")
        if (target := self.target(step.state, attempt)) is None:
            raise Refusal(
                "unknown-stat",
                f"{who}'s {attempt.name} is not known. Give it after the dice, as in `roll 11 at 13`, "
                "or call the result: `roll 2s` made it by 2, and `roll 2f` missed by 2.",
            )
        thrown = throw(step, who, 3, told[1] if told else typed)
        return outcome(thrown.total, target), f"{thrown}, "


def _shared_out(typed: str, owed: dict[int, Attempt]) -> Iterable[tuple[int, str]]:
    """Groups parted by `+` go to the rollers in order, and those after `vs` to the other side."""
    halves = sides_of(typed, most=2)
    for opposing, half in enumerate(halves):
        places = [at for at, each in owed.items() if len(halves) == 1 or each.opposing == bool(opposing)]
        groups = [group or APP for group in groups_of(half)] if half else []
        if len(groups) > len(places):
            raise Refusal("dice-count", f"That is {count(len(groups), 'roll')}, and {len(places)} are owed there.")
        yield from zip(places, groups, strict=False)
