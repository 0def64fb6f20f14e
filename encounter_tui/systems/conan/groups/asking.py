"""What a group's test shows and asks. It takes a line for each member."""

from collections.abc import Callable, Iterable, Iterator

from encounter_tui.engine.dice.faces import SeededDice
from encounter_tui.engine.dice.sums import itemised, total
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import DEAF
from encounter_tui.engine.text import count, faces, gm_only, listed, percent, titled
from encounter_tui.engine.views.pieces import Tick, Ticks
from encounter_tui.engine.views.questions import Choice, Question
from encounter_tui.systems.conan.checks import choosing, reminders
from encounter_tui.systems.conan.checks.asking import complicated
from encounter_tui.systems.conan.checks.offering import Use
from encounter_tui.systems.conan.damage import landing
from encounter_tui.systems.conan.damage.blows import Blow
from encounter_tui.systems.conan.damage.hits import hit_of
from encounter_tui.systems.conan.dice import chances, telling
from encounter_tui.systems.conan.dice.rolls import Effort
from encounter_tui.systems.conan.dice.terms import scored, terms_of
from encounter_tui.systems.conan.figures import bearing
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.groups.testing import GroupTest, complications
from encounter_tui.systems.conan.sheet.qualities import AVOIDABLE

MOST_LINES = 7
"""A larger group is summed up."""
_ADJUST = Choice(label="Adjust", line="adjust", key="j", asks=True)
_CANCEL = Choice(label="Cancel", line="cancel")


def _veiled(state: State, efforts: list[Effort], words: Callable[[list[Effort]], str]) -> str:
    """Players read it as if those who are hidden took no part."""
    seen = [effort for effort in efforts if not state.combatants[effort.who].hidden]
    return words(efforts) if len(seen) == len(efforts) else gm_only(words(efforts), words(seen) if seen else "")


def _outcome(state: State, efforts: list[Effort]) -> str:
    done = [effort if effort.fixed else scored(state, effort) for effort in efforts if effort.complete]
    parts = (
        ([each for each in done if each.passed], "passes", "pass"),
        ([each for each in done if not each.passed], "fails", "fail"),
        ([each for each in efforts if not each.complete], "has yet to roll", "have yet to roll"),
    )
    said = [
        f"{listed(state.combatants[each.who] for each in some)} {one if len(some) == 1 else many}"
        for some, one, many in parts
        if some
    ]
    return f"{'; '.join(said)}. {complications(state, done)}".strip()


def summary(frame: GroupTest, state: State) -> str:
    heading = f"{titled(frame.skill)} at D{frame.difficulty}"
    return _veiled(state, frame.members(state), lambda efforts: f"{heading}: {_outcome(state, efforts)}")


def odds(frame: GroupTest, state: State, owing: list[Effort]) -> tuple[str, ...]:
    found = ((effort, chances.to_win(state, (effort,))) for effort in owing[:MOST_LINES] if not effort.leader.given)
    shown = [f"{state.combatants[effort.who]} {percent(chance)}" for effort, chance in found if chance is not None]
    return (f"Pass: {', '.join(shown)}.",) if shown else ()


def _line(frame: GroupTest, state: State, effort: Effort) -> str:
    who, leader, terms = state.combatants[effort.who], effort.leader, terms_of(state, effort)
    rating, difficulty = leader.skill_in(state), total(terms.difficulty)
    skill = f" {titled(leader.skill)}" * (leader.skill != frame.skill)
    harder = f" at D{difficulty} ({itemised(terms.difficulty[1:])})" if len(terms.difficulty) > 1 else ""
    heading = f"{who}{skill}{who.private(f' {rating}') if rating else ''}{harder}"
    rolled = faces(face for hand in effort.hands for face in hand.faces or ())
    rolled = who.private(f"{rolled}{' + Fortune' * effort.fortune}, ") if rolled else ""
    if effort.complete:
        effort = effort if frame.judged else scored(state, effort)
        left = frame.left(effort) if frame.judged else effort.momentum
        parts = (
            count(effort.successes, "success", "successes"),
            "passes" if effort.passed else "fails",
            f"{left} Momentum" if left else "",
            count(open_, "Complication") if (open_ := effort.complications - effort.traded) > 0 else "",
        )
        return f"{heading}: {rolled}{', '.join(filter(None, parts))}."
    if all(hand.given for hand in effort.hands):
        return f"{heading}: {rolled}but the skill is not known."
    helping = sum(hand.dice for hand in effort.helpers if not hand.given)
    owed = (
        "" if leader.given else f"{total(terms.dice)}d20",
        f"{effort.fortune} Fortune" if effort.fortune else "",
        f"{helping}d20 helping" if helping else "",
    )
    named = [name for name, _ in telling.ability_dice(effort, terms)] + telling.counted(effort, terms)
    thanks = who.private(f", with {listed(named)}") if named else ""
    where = " at the table" if who.rolls == "table" else "" if rating else ", skill not known"
    return f"{heading}: {' + '.join(filter(None, owed))}{where}{thanks}."


def _lines(frame: GroupTest, state: State) -> list[str]:
    members = frame.members(state)
    if len(members) > MOST_LINES:
        lines = [_veiled(state, members, lambda efforts: _outcome(state, efforts))]
    else:
        lines = [_veiled(state, [each], lambda one: _line(frame, state, one[0])) for each in members]
    # Each line says what is counted, so only words are left to recall.
    return [*lines, *reminders.lines(frame.but(judged=True), state)]


def _abilities(frame: GroupTest, state: State, uses: Iterable[Use]) -> Iterator[Choice]:
    """Each names its bearer. Those beyond the last key are in the list of more."""
    offered: dict[str, Choice] = {}
    for use in uses:
        at, choice = len(offered), choosing.choice(state, use)
        if not choice.label.startswith(f"{use.bearer}: "):
            choice = choice.but(label=f"{use.bearer}: {choice.label}")
        keyed = choice.but(key=choosing.KEYS[at], id=f"ability-{at + 1}") if at < len(choosing.KEYS) else choice
        offered.setdefault(choice.line, keyed)
    return iter(offered.values())


def _in_turn(key: str, choices: Iterable[Choice]) -> Iterator[Choice]:
    """The first has the key, and the next gets it once that is taken."""
    return (choice if at else choice.but(key=key) for at, choice in enumerate(choices))


def _buying(frame: GroupTest, state: State) -> Iterator[Choice]:
    """Each asks for whom. Dice may be paid for after a result is called."""
    if any(effort.leader.faces is None for effort in frame.members(state)):
        for pool, key in (("momentum", "m"), ("doom", "b"), ("fortune", "f")):
            label = f"{'Pay ' if frame.judged else '+'}d20 {titled(pool)}"
            yield Choice(label=label, line=f"buy 1 {pool}", key=key, id=f"buy-{pool}", asks=True)


def _roll_call(frame: GroupTest, state: State) -> Choice:
    testing = [state.combatants[effort.who] for effort in frame.members(state)]
    others = [who for who in state.able() if isinstance(who, Person) and who not in testing]
    ticks = (
        Tick(label=who.name, word=who.ref, detail=who.zone or who.side, ticked=who in testing)
        for who in (*testing, *others)
    )
    form = Ticks(title="Who tests", stem="testers", ticks=tuple(ticks), between=", ")
    return Choice(label="Who tests", line=f"testers {', '.join(who.ref for who in testing)}", key="w", form=form)


def _before(frame: GroupTest, state: State) -> Question:
    owing = frame.owing(state)
    hands = [hand for effort in frame.members(state) for hand in effort.hands]
    unknown = [hand for hand in hands if not (hand.called or hand.faces == () or hand.skill_in(state))]
    apps = [hand for hand in hands if not hand.given and state.combatants[hand.who].rolls == "app"]
    asks = {
        hand.who: Choice(
            label=f"Give {hand.name(state)}'s {titled(hand.skill)}",
            line=f"rating {state.combatants[hand.who].ref}",
            asks=True,
        )
        for hand in unknown
    }
    asked = Question(title=frame.title, lines=tuple(_lines(frame, state)))
    if not owing and (unread := frame.unread(state)):
        ask = f"What is {unread.name(state)}'s {titled(unread.skill)}? It is asked only once."
        hint = "target number/Focus, like 12/2"
        return asked.but(lines=(*asked.lines, ask), owner=unread.who, choices=(_CANCEL,), typed="rating", hint=hint)
    default = None
    if not owing or any(hand not in unknown for hand in apps):
        default = Choice(label="Roll app's dice" if owing else "Go on", line="continue")
    elif apps:
        default = asks.pop(apps[0].who)
    real = any(state.combatants[effort.who].rolls == "table" for effort in owing)
    choices = (
        *_abilities(frame, state, choosing.worthwhile(state)),
        *_buying(frame, state),
        *_in_turn("r", asks.values()),
        _ADJUST,
        _roll_call(frame, state),
        *([Choice(label="App rolls all", line="roll", key="g")] if real else []),
        Choice(label="Spend", line="spend", asks=True),
        _CANCEL,
    )
    asked = asked.but(default=default, choices=choices)
    if not owing:
        return asked
    first, last = (state.combatants[owing[at].who] for at in (0, -1))
    own = "your faces, or 2s"
    hint = gm_only(f"{first}'s, or 2s for {last}", own) if len(owing) > 1 else f"{first}'s faces, or 2s"
    return asked.but(owner=first.id, typed="roll", hint=hint)


def _judged(frame: GroupTest, state: State) -> Question:
    stakes, failed = frame.stakes, frame.failed(state)
    trades = tuple(
        Choice(
            label=f"Trade {who}'s Complication",
            line=f"complication {who.ref}",
            detail="+2 Doom" if who.hero else "-2 Doom",
        )
        for effort in frame.members(state)
        if effort.complications > effort.traded and (who := state.combatants[effort.who])
    )
    choices = (
        *_abilities(frame, state, choosing.worthwhile(state)),
        Choice(label="Spend", line="spend", key="s", asks=True),
        *_in_turn("c", trades),
        _ADJUST,
        *(choice.but(key="") for choice in _buying(frame, state)),
        Choice(label="Reroll a d20", line="reroll-d20", asks=True),
        _CANCEL,
    )
    asked = Question(title=frame.title, lines=tuple(_lines(frame, state)), choices=choices, caution=complicated(trades))
    if not (failed and stakes.dice and not frame.fall):
        return asked.but(default=Choice(label="Apply" if failed and str(stakes) else "Done", line="continue"))
    hint = f"{count(frame.damage_dice(state), 'face')}, or 7d2 for 7 with 2 Effects"
    return asked.but(default=Choice(label="Roll damage", line="continue"), typed="damage", hint=hint)


def _befalls(frame: GroupTest, state: State, blow: Blow) -> str:
    who, wards = state.combatants[blow.target], hit_of(state, blow).wards
    if frame.stakes.hurts:
        scratch = Step(DEAF, state, SeededDice())
        landing.land(scratch, blow)
        said = " ".join(text for kind, text in scratch.entries if kind == "result")
    else:
        names = [titled(name) for name, _ in frame.stakes.conditions if not bearing.proof_in(wards, name)]
        said = f"{who} will be {listed(names)}." if names else f"{who} gets no condition."
    return gm_only(said) if who.hidden else said


def _landing(frame: GroupTest, state: State, blow: Blow) -> Question:
    who, hit = state.combatants[blow.target], hit_of(state, blow)
    every = [each for each in frame.every_blow if not state.combatants[each.target].removed]
    shown = every if len(every) <= MOST_LINES else [blow]
    lines = [_befalls(frame, state, each) for each in shown]
    lines += [gm_only(f"And so on, for {len(every) - 1} more.")] * (shown is not every)
    if frame.stakes.hurts:
        damage, effects, rolled = hit.shown, hit.effects, f"{faces(blow.faces)} = " if blow.faces else ""
        shows = f" with {count(effects, 'Effect')}" if effects else ""
        lines.insert(0, f"Damage {rolled}{damage}{shows}, for each who failed.")
    avoiding = (
        Choice(
            label=f"{who} avoids {quality}",
            line=f"avoid {quality.lower()}",
            key=key,
            detail=f"{total(hit.to_avoid())} Doom",
            id=f"avoid-{quality.lower()}",
        )
        for quality, key in zip(AVOIDABLE, "od", strict=True)
    )
    choices = (
        *_abilities(frame, state, frame.guards(state)),
        Choice(label=f"{who} sacrifices armor", line="sacrifice armor", key="v"),
        Choice(label=f"{who} sacrifices a shield", line="sacrifice shield", key="w", id="sacrifice-shield"),
        *avoiding,
        _ADJUST,
        *([Choice(label=f"Type {who}'s {blow.words.shelter} dice", line="cover", asks=True)] if blow.cover else []),
        *([Choice(label=f"Type {who}'s location", line="location", asks=True)] if blow.location else []),
        _CANCEL,
    )
    following = f"On to {state.combatants[frame.waiting[1]]}" if frame.waiting[1:] else "Apply"
    return Question(
        title=frame.title,
        lines=tuple(lines),
        owner=frame.waiting[0] if frame.waiting else None,
        default=Choice(label=following, line="continue"),
        choices=choices,
    )


def question(frame: GroupTest, state: State) -> Question:
    if not frame.judged:
        return _before(frame, state)
    return _landing(frame, state, frame.blow) if frame.blow else _judged(frame, state)
