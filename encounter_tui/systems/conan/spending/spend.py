"""The `spend` command: who spends, what is on offer, and paying for it."""

from collections.abc import Iterable, Sequence
from typing import Any

from encounter_tui.engine import turns
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.names import fold, quoted
from encounter_tui.engine.params import Context, Number, Pick, Text, Who, Word, one_of, split
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import titled
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.conan.checks import contest, paying
from encounter_tui.systems.conan.checks.contest import Contest
from encounter_tui.systems.conan.checks.standing import spend_key
from encounter_tui.systems.conan.figures import pools
from encounter_tui.systems.conan.figures.people import BODY, MIND, Fighter, Person
from encounter_tui.systems.conan.sheet import costs, spells
from encounter_tui.systems.conan.sheet.modifiers import Modifier, Rows
from encounter_tui.systems.conan.sheet.weapons import LOCATIONS
from encounter_tui.systems.conan.spending import after_damage, bonus
from encounter_tui.systems.conan.spending.payers import Payer, unquoted
from encounter_tui.systems.conan.spending.spends import ELSEWHERE, OTHER, SPENDS, beside

RULES = Chapter()


def _priced(state: State, name: str, times: int) -> tuple[int, str] | None:
    """The price that an ability sets for a spend on the open blow, and its name in brackets."""
    blow = frame.blow if isinstance(frame := state.frame, Contest) else None
    if not (blow and (rows := blow.rows + blow.wards)):
        return None
    return min(
        ((row.spend_costs[name] * times, f" ({row.name})") for row in rows if name in row.spend_costs), default=None
    )


def _spender(step: Step, name: str) -> Combatant:
    """Who spends, if nobody is named."""
    state, frame = step.state, step.state.frame
    mine = [who for who in state.able() if step.seat.speaks_for(state, who)]
    if isinstance(frame, Contest) and frame.efforts:
        leaders = [state.combatants[effort.who] for effort in frame.efforts]
        if name == "create-obstacle":
            rivals = [who for who in (*leaders, *mine) if who.hero != leaders[0].hero and who in mine]
            rivals = sorted(rivals, key=lambda who: (who.hidden, who.id != getattr(frame, "target", None)))
            if rivals or not step.seat.gm:
                return (rivals or mine or leaders)[0]
            raise Refusal(
                "not-testing", f"{leaders[0]} has no enemy to create an obstacle. `adjust` changes the difficulty."
            )
        if leaders[frame.winner or 0] in mine or step.seat.gm:
            return leaders[frame.winner or 0]
    return turns.actor(step) if step.seat.gm or state.acting in mine or not mine else mine[0]


def _passed(state: State, who: Combatant, name: str) -> bool:
    frame = state.frame
    if isinstance(frame, Contest) and frame.passed_by(who):
        return True
    return name == "swift-action" and frame is None and isinstance(who, Fighter) and who.spent.passed


class _Name(Pick):
    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        # Scripts said this for Create Obstacle before there was Obtain Information.
        return ("create-obstacle", 1) if fold(words[0].text) == "ob" else super().read(words, context, last=last)


class _Payer(Who):
    """`for WHO`, which a final `doom` may follow."""

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        if len(words) < 2 or fold(words[-1].text) != "doom":
            return super().read(words, context, last=last)
        context.args["terms"] = f"{context.args.get('terms', '')} doom"
        return super().read(words[:-1], context, last=last)[0], len(words)


def _likely_spender(state: State) -> Combatant | None:
    test = state.frame
    if isinstance(test, Contest) and test.efforts:
        return state.combatants[test.efforts[test.winner or 0].who]
    return state.acting


def _menu(context: Context) -> Iterable[Choice]:
    state, frame = context.state, context.state.frame
    test = frame if isinstance(frame, Contest) and frame.efforts else None
    who = _likely_spender(state)
    lines = []
    if test and (blow := test.blow) and blow.attacker:
        target = state.combatants[blow.target]
        lines += ["bonus-damage", "penetration", "break-guard", "subdue"]
        if isinstance(target, Person):
            # Players are not shown a foe's weapons, so theirs is the first that it holds.
            held = [weapon.name for weapon in target.in_hand if weapon.listed and weapon.kind != "threaten"]
            lines += [f"disarm {quoted(name)}" for name in held] or ["disarm"]
            lines += [f"called-shot {place}" for place in (*(("leader",) if target.behind else ()), *LOCATIONS)]
        lines[4:4] = [f"secondary-target {other.ref}" for other in beside(state, blow)]
    if who and _passed(state, who, "swift-action"):
        personal = ["swift-action second-weapon", *(("confidence", "withdraw") if test else ())]
        lines[2:2] = ["swift-action", *(personal if isinstance(who, Person) else ())]
    if test and not test.judged:
        lines += ["create-obstacle", "create-obstacle doom"]
        lines += [f"create-obstacle for {state.combatants[test.efforts[0].who].ref}"] if len(test.efforts) > 1 else []
    for person in dict.fromkeys([*([who.id] if who else []), *(each.id for each in state.able() if each.hero)]):
        lines += _winds(state.combatants[person], named=who is None or person != who.id)
    for row in _own(state):
        yield _own_choice(row)
    if who and test and _passed(state, who, "obtain-information"):
        lines[0 if not test.blow else len(lines) : 0] = ["obtain-information", "change-stance"]
    for line in lines:
        name, _, rest = line.partition(" ")
        yield Choice(
            label=f"{titled(name)} {rest.replace(chr(34), '')}".strip(), line=f"spend {line}", detail=SPENDS[name].about
        )
    yield Choice(label="Something else", line="spend-other", detail=SPENDS[OTHER].about, asks=True)


def _own(state: State) -> Rows:
    return frame.own_spends() if isinstance(frame := state.frame, Contest) else ()


def _own_choice(row: Modifier) -> Choice:
    return Choice(
        label=row.name,
        line=f"spend {quoted(row.name)}",
        detail=f"{costs.worded(row.cost) or 'free'}: {spells.buys(row)}",
    )


def _every(context: Context) -> list[tuple[str, str]]:
    own = [(row.name, _own_choice(row).detail) for row in _own(context.state)]
    usual = [*((name, spend.about) for name, spend in SPENDS.items()), *ELSEWHERE.items()]
    # A spell's own stands in place of a usual one of its name.
    return [*own, *(pair for pair in usual if all(fold(name) != fold(pair[0]) for name, _ in own))]


def _winds(who: Combatant, *, named: bool) -> list[str]:
    if not isinstance(who, Person):
        return []
    lost = [
        words.stress.lower()
        for words in (BODY, MIND)
        if who.track(words).missing or (who.track(words).missing is None and not named)
    ]
    payers = ("", " doom") if who.hero else ("",)
    return [f"second-wind {stress}{f' for {who.ref}' if named else ''}{payer}" for stress in lost for payer in payers]


@RULES.command(
    "spend",
    _Name(
        "name",
        noun="Momentum spend",
        offers=_every,
    ),
    Number("times", optional=True, low=1, high=100),
    Text("terms", optional=True),
    _Payer("who", after="for", optional=True),
    key="s",
    group="Spends",
    menu=_menu,
    players=True,
)
def spend(step: Step, name: str, times: int = 1, terms: str = "", who: Combatant | None = None) -> None:
    """Spend the open test's Momentum, then the pool's, or a foe's Doom. A final `doom` pays an Immediate with Doom."""
    terms, doom = _less_doom(terms) if terms else ("", False)
    for own in _own(step.state):
        if own.name == name:
            return _spend_own(step, own, times)
    if name == "create-opportunity":
        return bonus.buy(step, times, "doom" if doom else "momentum", who)
    if name == "reroll-damage":
        return after_damage.reroll(step)
    who, kind = who or _spender(step, name), SPENDS[name]
    step.on_behalf(who)
    if times > 1 and (not kind.repeats or name == "secondary-target"):
        raise Refusal("too-many", f"{titled(name)} is bought one at a time.")
    if not kind.immediate and not _passed(step.state, who, name):
        step.refuse("not-passed", f"{titled(name)} is a Regular spend, which needs a test that {who} has just passed.")
    if doom and who.hero and not kind.immediate:
        step.refuse("not-immediate", f"{titled(name)} is a Regular spend, so a hero cannot pay it with Doom.")
    return purchase(step, name, times, terms, who=who, doom=doom)


def purchase(step: Step, name: str, times: int, terms: str = "", *, who: Combatant, doom: bool = False) -> None:
    """One of the usual spends, for someone who may make it now."""
    at = len(step.entries)
    cost = SPENDS[name].rule(step, who, times, terms)
    cost, thanks = _priced(step.state, name, times) or (cost, "")
    paid = pools.pay_doom(step, who, cost, titled(name)) if doom else paying.pay_momentum(step, who, cost, titled(name))
    step.tell(_bought, "dice", who, name, times, paid + thanks, at=at)


def _bought(who: Combatant, name: str, times: int, paid: str) -> str:
    bought = "something else" if name == OTHER else titled(name) + (f" {times}" if times > 1 else "")
    return f"{who} buys {bought}: {paid}."


def _less_doom(terms: str) -> tuple[str, bool]:
    """A spend's words without a final `doom`, and whether there was one."""
    words = split(terms)
    doom = bool(words) and fold(words[-1].text) == "doom"
    return unquoted("".join(word.raw for word in words[: len(words) - doom]).strip()), doom


def _spend_own(step: Step, row: Modifier, times: int) -> None:
    frame = contest.current(step)
    who = step.state.get(frame.efforts[0].leader.who, Person)
    step.on_behalf(who)
    beforehand = frame.named_beforehand(row) is not None
    if beforehand and frame.efforts[0].leader.given:
        step.refuse("too-late", f"{row.name} had to be named before the roll. `undo` takes the dice back.")
        beforehand = False
    elif not (beforehand or frame.won):
        step.refuse("not-passed", f"{row.name} needs a test that {who} has just passed.")
    key, most = spend_key(who.id, row.name), row.repeatable or 1
    if most is not True and frame.used.count(key) + times > most:
        step.refuse("too-many", f"{row.name} may be bought {'once' if most == 1 else f'{most} times'}.")
    if row.damage_dice and frame.blow and frame.blow.rolled:
        raise Refusal("too-late", f"{row.name} adds dice, and so comes before `damage`. `undo` takes the dice back.")
    owed = tuple(f"{number} {kind}" for kind, number in costs.prices(row.cost) if not beforehand or kind != "momentum")
    for _ in range(times):
        paid = paying.pay(step, who, row.name, owed, row.uses)
        frame = contest.current(step)
        if beforehand:
            frame, paid = frame.named_beforehand(row) or frame, f"it adds to the difficulty{paid and ', '}{paid}"
        does = who.private(f" ({spells.buys(row)})")
        step.say(f"{who} {'names' if beforehand else 'buys'} {row.name}{does}: {paid or 'free'}.", "dice")
        step.revise(frame.with_row(0, row).but(used=(*frame.used, key)))


def _unprompted(context: Context) -> list[Combatant]:
    """Who might spend, when no turn or test says who does."""
    return [] if context.state.turn or context.state.stack else context.state.able()


class _Price(Number):
    def asked(self, context: Context) -> str:
        if not (who := _likely_spender(context.state)):
            return "how much Momentum, or a foe's Doom"
        if who.hero:
            return "how much Momentum"
        return "how much: the test's Momentum, then Doom" if _passed(context.state, who, OTHER) else "how much Doom"


@RULES.command(
    "spend-other",
    _Price("momentum", low=1, high=100, offers=one_of("1", "2", "3", "4")),
    Text("text", label="what it buys"),
    Payer("who", after="for", optional=True, ask=True, unsaid="", among=_unprompted),
    group="Spends",
    label="Spend on something else",
    players=True,
)
def spend_other(step: Step, momentum: int, text: str, who: Combatant | None = None) -> None:
    """Spend Momentum on whatever the table agrees. The words go in the transcript. A final `doom` pays with Doom."""
    spend(step, OTHER, momentum, text, who)


@RULES.offer
def _swift(state: State) -> Iterable[Choice]:
    who = state.acting
    if isinstance(who, Fighter) and who.spent.passed and not who.spent.swift:
        yield Choice(label="Swift Action", line="spend swift-action", key="z", detail="2", id="swift-action")
