"""What an open test asks at each stage, and the keys that answer."""

from collections.abc import Iterable

from encounter_tui.engine.dice.sums import itemised, total
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.engine.text import count, for_players_transcript, gm_only, titled
from encounter_tui.engine.views.questions import Caution, Choice, Question
from encounter_tui.procedures import orders
from encounter_tui.systems.conan.checks import choosing, lulls, reacting, reminders
from encounter_tui.systems.conan.checks.standing import Standing
from encounter_tui.systems.conan.damage import previews
from encounter_tui.systems.conan.damage.blows import Blow
from encounter_tui.systems.conan.damage.hits import hit_of
from encounter_tui.systems.conan.dice import telling, typed
from encounter_tui.systems.conan.dice.rolls import Effort, Hand
from encounter_tui.systems.conan.dice.terms import scored, terms_of
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.figures.pools import Pools
from encounter_tui.systems.conan.sheet.qualities import AREA, AVOIDABLE

_CALLED = "7d2 for 7 with 2 Effects"
_LAST = ("Apply", "Done")
_MOST_FORETOLD = 12
_THEN_DAMAGE = r"([0-9]+ ?s(?: ?[0-9]+ ?c)?) ?([0-9]+d)"
_THEN_A_SPEND = r"([0-9]+d[0-9]*) ?([bprs])"
_ADJUST = Choice(label="Adjust", line="adjust", key="j", asks=True, detail="difficulty, dice, damage, soak and more")


def question(frame: Standing, state: State) -> Question:
    if frame.abandoned(state):
        return Question(title=frame.title, lines=("It is cut short.",), default=Choice(label="Go on", line="continue"))
    asked = _after(frame, state) if frame.judged else orders.following(_before(frame, state))
    foes_turn = state.acting and state.acting.side == "foes"
    return asked.but(choices=(*asked.choices, Choice(label="Auto turn", line="auto", key="*"))) if foes_turn else asked


def foretold(frame: Standing, asked: Question, scratch: Step) -> Question:
    """Where Enter ends the action, this ends it on `scratch`, and adds all that the question has not yet said.

    What it sets off, such as a trigger or an ability's commands, is shown to the GM alone.
    """
    if not (frame.judged and asked.default and asked.default.label in _LAST):
        return asked
    before = scratch.state
    if scratch.attempt(frame.advance):
        return asked
    direct = len(scratch.entries)
    scratch.attempt(Step.catch_up)
    abridged = previews.abridged(before, frame.blow) if frame.blow and frame.blow.rolled else ()
    shown = " ".join((*asked.lines, *abridged))
    news = [
        text if at < direct and for_players_transcript(text) else gm_only(text)
        for at, (_, text) in enumerate(scratch.entries)
        if text.removesuffix(".") not in shown
    ]
    if len(news) > _MOST_FORETOLD:
        news[_MOST_FORETOLD:] = [gm_only(f"And {len(news) - _MOST_FORETOLD} more.")]
    # A secret takes its space with it, so that the players' line shows no gap.
    spaced = ((" " * bool(at) + text, for_players_transcript(text)) for at, text in enumerate(news))
    line = "".join(text if open_to_all else gm_only(text) for text, open_to_all in spaced)
    return asked.but(lines=(*asked.lines, line)) if news else asked


def _owing(state: State, effort: Effort) -> str:
    if effort.complete:
        return telling.told(state, scored(state, effort))
    reasons = terms_of(state, effort).difficulty
    why = f" ({itemised(reasons)})" if len(reasons) > 1 else ""
    helpers = sum(hand.dice for hand in effort.helpers if not hand.given)
    added = (*effort.bonus, *telling.ability_dice(effort, terms_of(state, effort)))
    bonus = ", ".join(f"{number} {source}" for source, number in added)
    parts = (
        "" if effort.leader.given else f"{total(terms_of(state, effort).dice)}d20{f' ({bonus})' if bonus else ''}",
        f"{effort.fortune} Fortune" if effort.fortune else "",
        f"{helpers}d20 helping" if helpers else "",
    )
    return f"{telling.heading(state, effort)}{why}: {' + '.join(filter(None, parts))}."


def _buying(state: State, effort: Effort, first: bool) -> Iterable[Choice]:
    who = state.combatants[effort.who]
    terms = terms_of(state, effort)
    for pool, key in (("momentum", "m"), ("doom", "b"), ("fortune", "f")):
        if pool != "momentum" or who.hero:
            dice = 1 if pool == "fortune" else min(terms.per_point, terms.room)
            label = f"+{dice if dice > 1 else ''}d20 {titled(pool)}"
            yield Choice(
                label=label if first else f"{who} {label}",
                line=f"buy 1 {pool}" if first and who.hero else f"buy 1 {pool} for {who.ref}",
                key=key if first else key.upper(),
                detail="3 Doom"
                if pool == "fortune" and isinstance(who, Person) and not (who.hero or who.fortune)
                else "",
                id=f"buy-{pool}" if first else f"buy-{pool}-opposing",
            )


def _asking_for(state: State, hand: Hand) -> Choice:
    line = f"rating {state.combatants[hand.who].ref}"
    return Choice(label=f"Give {hand.name(state)}'s {titled(hand.skill)}", line=line, asks=True)


def _obstacle(frame: Standing, state: State) -> Choice:
    """Heroes pay with Doom if the pool is short."""
    short = not frame.actor(state).hero and state.part(Pools).momentum < 2
    line, price = ("spend create-obstacle doom", "+2 Doom") if short else ("spend create-obstacle", "2")
    return Choice(label="Obstacle", line=line, key="o", detail=price, id="create-obstacle")


def _before(frame: Standing, state: State) -> Question:
    if hand := frame.unread(state):
        return Question(
            title=frame.title,
            lines=(f"What is {hand.name(state)}'s {titled(hand.skill)}? It is asked only once.",),
            owner=hand.who,
            choices=(Choice(label="Cancel", line="cancel"),),
            typed="rating",
            hint="target number/Focus, like 12/2",
        )
    owing = [hand for effort in frame.efforts for hand in effort.hands if not hand.given]
    apps = [hand for hand in owing if state.combatants[hand.who].rolls == "app"]
    unknown = [hand for hand in owing if hand.skill_in(state) is None]
    asks = [_asking_for(state, hand) for hand in unknown]
    default = None
    if not owing:
        default = Choice(label="No reaction" if frame.opposable(state) else "Go on", line="continue")
    elif any(hand not in unknown for hand in apps):
        default = Choice(label="Roll", line="continue")
    elif apps:
        default = asks.pop(unknown.index(apps[0]))
    # With only the opposing side at the table, the first digit typed is theirs.
    second = (
        len(frame.efforts) > 1
        and not frame.efforts[0].complete
        and all(hand in apps and hand not in unknown for hand in frame.efforts[0].hands if not hand.given)
        and len(apps) < len(owing)
    )
    choices = (
        *choosing.choices(state),
        *frame.offers(state),
        *reacting.retaliations(state, frame.provoker, frame.retaliated),
        *reacting.readiness(state),
        *(choice for at, effort in enumerate(frame.efforts) for choice in _buying(state, effort, not at)),
        Choice(label="Help", line="assist", key="h", asks=True),
        _obstacle(frame, state),
        _ADJUST,
        *([Choice(label="App rolls", line="roll", key="g")] if len(apps) < len(owing) else []),
        *asks,
        Choice(label="Spend", line="spend", asks=True),
        Choice(label="Cancel", line="cancel"),
    )
    return Question(
        title=frame.title,
        lines=(*(_owing(state, effort) for effort in frame.efforts), *reminders.lines(frame, state)),
        owner=typed.owner(state, owing[0]) if owing else None,
        default=default,
        choices=choices,
        typed="" if not owing else "roll vs" if second else "roll",
        hint=_hint(state, frame.efforts[1:] if second else frame.efforts) if owing else "",
        ahead=_THEN_DAMAGE if len(owing) == 1 and "attack" in frame.efforts[0].doing else "",
    )


def _hint(state: State, efforts: tuple[Effort, ...]) -> str:
    shapes = []
    for effort in efforts:
        helpers = sum(hand.dice for hand in effort.helpers if not hand.given)
        groups = ("" if effort.leader.given else count(total(terms_of(state, effort).dice), "face"), str(helpers or ""))
        shapes.append(" + ".join(filter(None, groups)))
    return f"{' vs '.join(filter(None, shapes))}, or 3s for 3 successes"


def _standing(frame: Standing, state: State) -> str:
    tie = ", on a tie" if frame.tie else ""
    verdict = frame.verdict(state).removesuffix(".") + tie + "."
    absorbed = frame.absorbed(state)
    left = frame.momentum - absorbed
    bonus = f" ({left - frame.bankable} cannot be banked)" if left > frame.bankable else ""
    return f"{verdict} {left} Momentum to spend{bonus}." if left else verdict


def _after(frame: Standing, state: State) -> Question:
    blow = frame.blow
    lines = [] if blow and blow.rolled else [telling.told(state, effort) for effort in frame.efforts]
    lines += [_standing(frame, state)] if frame.efforts else []
    holder = typed.owner(state, frame.efforts[frame.winner or 0].leader) if frame.efforts else None
    asked = Question(title=frame.title, owner=holder, default=Choice(label="Done", line="continue"))
    if blow and blow.rolled:
        lines += previews.preview(state, blow)
        asked = asked.but(default=Choice(label="Apply", line="continue"))
    elif blow:
        asked = _owing_damage(frame, state, blow, asked)
        lines[-1:] = [" ".join((*lines[-1:], _damage_owed(state, blow)))]
    lines += (*frame.outlook(state), *reminders.lines(frame, state))
    choices = (
        *choosing.choices(state),
        Choice(label="Foe wins tie", line="tiebreak", key="t", detail="1 Doom"),
        *(_on_damage(state, blow) if blow else ()),
        *frame.offers(state),
        Choice(label="Spend", line="spend", key="s", asks=True),
        *_complications(frame, state),
        *([Choice(label="Bank 1", line=f"bank {frame.kept + 1}", key="k")] if frame.absorbed(state) else []),
        *(
            choice.but(label=choice.label.replace("+d20", "Pay d20"), key="" if blow and blow.rolled else choice.key)
            for at, effort in enumerate(frame.efforts)
            if effort.leader.called
            for choice in _buying(state, effort, not at)
        ),
        *([_ADJUST, Choice(label="Reroll a d20", line="reroll-d20", asks=True)] if frame.efforts else []),
        *asked.choices,
        Choice(label="Cancel", line="cancel"),
    )
    if frame.referred and not (blow and not blow.rolled):
        asked = asked.but(owner=None)
    if asked.default:
        last = asked.default.label in _LAST
        caution = complicated(_complications(frame, state)) if last else None
        asked = asked.but(default=asked.default.but(lull=lulls.of_test(frame, state)), caution=caution)
    return asked.but(lines=tuple(filter(None, lines)), choices=choices)


def complicated(trades: Iterable[Choice]) -> Caution | None:
    return Caution(about="Complication", choices=offered) if (offered := tuple(trades)) else None


def _damage_owed(state: State, blow: Blow) -> str:
    if blow.weapon.damage is None:
        return "Damage is as called."
    extras = (*blow.weapon.quality_names(), *["two-handed"] * blow.weapon.two_handed)
    qualities = "".join(f", {name}" for name in extras)
    owed = f"Damage: {total(hit_of(state, blow).dice)} cd{qualities}."
    return state.combatants[blow.attacker].private(owed) if blow.attacker else owed


def _owing_damage(frame: Standing, state: State, blow: Blow, asked: Question) -> Question:
    roller = frame.damage_roller(state)
    known = blow.weapon.damage is not None
    asked = asked.but(
        typed="damage",
        ahead=_THEN_A_SPEND,
        hint=f"{count(total(hit_of(state, blow).dice), 'face')}, or {_CALLED}" if known else f"faces, or {_CALLED}",
    )
    if roller and not known:
        field = f"{blow.weapon.name}-damage".replace('"', "")
        give = Choice(label=f"Give the dice of {blow.weapon.name}", line=f'set {roller.ref} "{field}"', asks=True)
        return asked.but(default=None, choices=(give,)) if roller.rolls == "table" else asked.but(default=give)
    if roller and roller.rolls == "table":
        return asked.but(default=None, choices=(Choice(label="App rolls", line="damage", key="g"),))
    return asked.but(default=Choice(label="Roll damage", line="continue"))


def _on_damage(state: State, blow: Blow) -> Iterable[Choice]:
    if not blow.rolled:
        return
    target = state.combatants[blow.target]
    if isinstance(target, Person) and not target.hero and target.front(blow.words).stress is None:
        stress = blow.words.stress
        yield Choice(label=gm_only(f"Give {stress}"), line=f"set {target.ref} {stress.lower()}", key="g", asks=True)
    yield Choice(label="+1 damage", line="spend bonus-damage", key="b", detail="1", id="bonus-damage")
    yield Choice(label="Penetrate", line="spend penetration", key="p", detail="1", id="penetration")
    yield Choice(label="Reroll blanks", line="reroll", key="r", detail="1")
    yield Choice(label="Sacrifice armor", line="sacrifice armor", key="v")
    yield Choice(label="Sacrifice shield", line="sacrifice shield", key="w", id="sacrifice-shield")
    for quality, key in zip(map(str.lower, AVOIDABLE), "od", strict=True):
        yield Choice(
            label=f"Avoid {quality.title()}",
            line=f"avoid {quality}",
            key=key,
            detail=f"{total(hit_of(state, blow).to_avoid())} Doom",
            id=f"avoid-{quality}",
        )
    if AREA in hit_of(state, blow).edge.ratings:
        yield Choice(label="Choose who is caught", line="catch", key="a", asks=True)
    if blow.cover:
        yield Choice(label="Reroll Cover", line="reroll-cover", key="e")
        yield Choice(label=f"Type the {blow.words.shelter} dice", line="cover", asks=True)
    if blow.location:
        yield Choice(label="Type the location", line="location", asks=True)
    if blow.faces:
        yield Choice(label="Reroll chosen dice", line="reroll", asks=True, detail="1", id="reroll-chosen")


def _complications(frame: Standing, state: State) -> Iterable[Choice]:
    for at, effort in enumerate(frame.efforts):
        if effort.complications > effort.traded:
            who = state.combatants[effort.who]
            yield Choice(
                label=f"Trade {who}'s Complication" if at else "Trade Complication",
                line=f"complication {who.ref}",
                key="z" if at else "c",
                detail="+2 Doom" if who.hero else "-2 Doom",
                id="complication-opposing" if at else "complication",
            )
