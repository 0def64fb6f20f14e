"""Spending Fortune."""

from collections.abc import Iterable

from encounter_tui.engine import turns
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.params import Context, Pick, Text, Who
from encounter_tui.engine.state import Combatant, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import listed
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.conan.checks.contest import Contest
from encounter_tui.systems.conan.damage import harm
from encounter_tui.systems.conan.figures import budget, pools
from encounter_tui.systems.conan.figures.people import BODY, DEAD_AT, MIND, Person
from encounter_tui.systems.conan.figures.things import Ship
from encounter_tui.systems.conan.ships import stations
from encounter_tui.systems.conan.spending.payers import Payer, unquoted

RULES = Chapter()
USES = (
    ("action", "for an extra Standard action"),
    ("vigor", "to get all Vigor back"),
    ("resolve", "to get all Resolve back"),
    ("ignore-wounds", "to ignore Wounds for the scene"),
    ("ignore-trauma", "to ignore Trauma for the scene"),
    ("act", "to take a turn while incapacitated"),
)


def _menu(context: Context) -> Iterable[Choice]:
    yield from (Choice(label=use, line=f"fortune {use}", detail=about, asks=True) for use, about in USES)
    yield Choice(label="story", line="fortune-story", detail="to add a fact to the story", asks=True)


@RULES.command(
    "fortune",
    Pick("use", offers=lambda _: USES),
    Who(
        "who",
        after="for",
        optional=True,
        ask=True,
        unsaid="",
        among=lambda c: _fortunate(c.state.present(), c.state.turn),
    ),
    key="f",
    menu=_menu,
    group="Spends",
    players=True,
)
def fortune(step: Step, use: str, who: Combatant | None = None) -> None:
    """Spend a Fortune point, for the one acting unless another is named. `buy` spends one on a die."""
    person = as_kind(who or turns.actor(step), Person)
    step.on_behalf(person)
    if use == "action":
        ship = step.state.acting
        post = (
            next((each for each in ship.stations if each.leader == person.id), None) if isinstance(ship, Ship) else None
        )
        if (person.id != step.state.turn and not post) or person.spent.fortune:
            step.refuse("no-action", f"Fortune buys one extra Standard action a round, in {person}'s own turn.")
        if post and isinstance(ship, Ship):
            stations.act_again(step, ship, post, swiftly=False)
        step.update(person, extra=person.extra if post else (*person.extra, 0))
        budget.note(step, person, fortune=True)
    step.say(
        f"{person} spends Fortune {dict(USES)[use]}: {pools.pay_fortune(step, person)}.",
        "action",
    )
    words = BODY if use in ("vigor", "ignore-wounds") else MIND
    track = person.track(words)
    if use in ("vigor", "resolve"):
        if track.missing == 0:
            step.refuse("no-change", f"{person} has lost no {words.stress}.")
        harm.restore(step, person, words, None)
    elif use.startswith("ignore"):
        if track.ignored or not (track.harms or track.stress is None):
            step.refuse("no-change", f"{person} has no {words.harms} to ignore.")
        step.update(person, **{words.track: track.but(ignored=True)})
    elif use == "act":
        _rally(step, person)


def _rally(step: Step, who: Person) -> None:
    if not who.out or max(who.body.harms, who.mind.harms) >= DEAD_AT or who.spent.rallied:
        step.refuse(
            "no-change", f"{who} is {who.fate() if who.out else 'not incapacitated'}, and Fortune gives no turn."
        )
    step.settle()
    # The mark comes first, so that the round waits; and again, in case it has ended even so.
    budget.mark(step, who, rallied=True)
    if step.state.turn != who.id:
        turns.finish(step)
        budget.mark(step, who, rallied=True)
        turns.check_waiting(step, step.fresh(who))
        turns.begin(step, step.fresh(who))


def _fortunate(everyone: list[Combatant], acting: str | None) -> list[Combatant]:
    rich = (who for who in everyone if isinstance(who, Person) and (who.fortune or who.tier == "nemesis"))
    return sorted(rich, key=lambda who: who.id != acting)


def _tellers(context: Context) -> list[Combatant]:
    return [who for who in _fortunate(context.state.present(), context.state.turn) if who.hero]


@RULES.command(
    "fortune-story",
    Text("text", label="what is now true"),
    Payer("who", after="for", optional=True, ask=True, unsaid="", among=_tellers),
    group="Spends",
    label="Fortune for the story",
    players=True,
    aside=True,
)
def story(step: Step, text: str, who: Combatant | None = None) -> None:
    """Spend a Fortune point to add a fact to the story. A final `for WHO` names who pays; otherwise it is the hero
    who is acting or rolling, or the seat's own."""
    state = step.state
    rich = [who for who in _fortunate(state.present(), state.turn) if step.seat.speaks_for(state, who)]
    rolling = [effort.leader.who for effort in state.frame.efforts] if isinstance(state.frame, Contest) else []
    heroes = [who for who in rich if who.hero]
    payers = [who] if who else [who for who in heroes if who.id in (state.turn, *rolling)][:1] or heroes or rich
    if len(payers) != 1:
        mend = f"End with `for WHO`: {listed(payers, 'or')}." if payers else "Nobody has any."
        raise Refusal("ambiguous" if payers else "fortune-short", f"Whose Fortune is it? {mend}")
    person = as_kind(payers[0], Person)
    step.on_behalf(person)
    step.say(f"{person} spends Fortune on the story: {pools.pay_fortune(step, person)}.", "action")
    step.say(unquoted(text), "note")
