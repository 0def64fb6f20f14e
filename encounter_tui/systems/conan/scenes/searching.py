"""The test to find a clue, the test to understand it, and Momentum spent to learn more."""

from collections.abc import Iterable
from typing import ClassVar

from encounter_tui.engine import zones
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.names import quoted
from encounter_tui.engine.params import Context, Pick, one_of
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import count, gm_only, listed, titled
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.conan.checks import paying
from encounter_tui.systems.conan.checks.contest import Contest
from encounter_tui.systems.conan.checks.standing import ALL
from encounter_tui.systems.conan.dice import rolls
from encounter_tui.systems.conan.scenes import findings, working
from encounter_tui.systems.conan.scenes.clues import Clue, Investigation, More, keep, places_in

RULES = Chapter()
LOOKING = {"observation": 0}


class Seeking(Contest):
    def grave(self) -> bool:
        """Any failure waits for the GM, or the wait would tell players that a key clue is at stake."""
        return not self.won or super().grave()


class Inquiry(Seeking):
    clue: str
    bought: int = 0
    """How much more has been paid for."""

    def more(self, state: State) -> More | None:
        left = state.part(Investigation).clues[self.clue].more[self.bought :]
        return left[0] if left and self.won else None

    def offers(self, state: State) -> Iterable[Choice]:
        if more := self.more(state):
            yield Choice(label="Learn more", line="learn-more", key="l", detail=f"{more.cost} Momentum")

    def warning(self, state: State, fate: str) -> Iterable[str]:
        if not self.won and state.part(Investigation).clues[self.clue].kind == "key":
            yield gm_only(f"{self.clue} is a key clue, and {fate}. `cancel` takes the try back.")

    def tell_more(self, step: Step) -> None:
        for _ in range(self.bought):
            findings.learn_more(step, self.clue)


class Finding(Inquiry, tag="conan.finding"):
    place: str

    def outlook(self, state: State) -> Iterable[str]:
        clue = state.part(Investigation).clues[self.clue]
        last = clue.status == "unfound" and {*clue.overlooked, self.place} >= set(clue.places)
        return self.warning(state, "will be missed") if last else ()

    def verdict(self, state: State) -> str:
        return f"{self.actor(state)} {'notices something' if self.won else 'finds nothing'}."

    def conclude(self, step: Step, absorbed: int) -> None:
        if self.won:
            findings.find(step, self.clue, self.actor(step.state), self.place)
            self.tell_more(step)
        else:
            findings.overlook(step, self.clue, self.place, self.efforts[0].who)


class Fruitless(Seeking, tag="conan.fruitless"):
    """A search where nothing is left. It yields no Momentum, since it may be made again and again."""

    banks: ClassVar[bool] = False

    def verdict(self, state: State) -> str:
        return f"{self.actor(state)} finds nothing."

    def absorbs(self, state: State) -> int:
        return ALL


class Studying(Inquiry, tag="conan.studying"):
    def outlook(self, state: State) -> Iterable[str]:
        only = state.part(Investigation).clues[self.clue].one_try
        return self.warning(state, "this was its one try") if only else ()

    def verdict(self, state: State) -> str:
        return f"{self.actor(state)} {'understands' if self.won else 'can make nothing of'} {self.clue}."

    def conclude(self, step: Step, absorbed: int) -> None:
        if self.won:
            findings.understand(step, self.clue)
            self.tell_more(step)
            return
        clue = findings.clue_named(step, self.clue)
        keep(step, clue.but(baffled=(*clue.baffled, self.efforts[0].who)))
        findings.puzzle(step, self.clue)


def _no_investigation(state: State) -> str | None:
    part = state.part(Investigation)
    return None if "conan.investigation" in state.parts and not part.closed else "No investigation is open."


def _may_search(state: State, place: str) -> list[Combatant]:
    return [who for who in working.heroes(state) if state.part(Investigation).open_to(who.id, place)]


def _places(context: Context) -> Iterable[tuple[str, str]]:
    part = context.state.part(Investigation)
    for place in sorted(places_in(context.state), key=lambda place: place in part.visited and not part.sought(place)):
        left = count(len(sought), "clue") if (sought := part.sought(place)) else ""
        again = "another hero may try" * bool(not left and _may_search(context.state, place))
        yield place, ", ".join(filter(None, ("visited" if place in part.visited else "", left, again)))


def _unfound_there(context: Context) -> Iterable[str]:
    clues = context.state.part(Investigation).clues.values()
    return (clue.name for clue in clues if not clue.found and context.args.get("place") in clue.places)


def _look_around(step: Step, who: Combatant, place: str) -> None:
    travels = place in step.state.zones and who.zone != place
    if travels and step.state.turn:
        step.refuse("out-of-range", f"{who} is in {who.zone}. `move` to {place} first.")
    step.say(f"{who} looks around {place}.", "action")
    if travels and not step.state.turn:
        zones.enter(step, who, place)
    findings.visit(step, place, who)


_WHERE = Pick("place", offers=_places), working.by(lambda _: LOOKING)


@RULES.command("visit", *_WHERE, label="Visit a place", when=_no_investigation, settles=True, players=True)
def visit(step: Step, place: str, who: Combatant | None = None) -> None:
    """Go to a place and find what is in plain sight there, with no test and no action."""
    _look_around(step, working.worker(step, who, LOOKING), place)


@RULES.command(
    "search",
    *_WHERE,
    Pick("clue", after="for", optional=True, offers=_unfound_there),
    Pick("roll", after="when-empty", optional=True, offers=one_of("roll")),
    watched="when-empty roll",
    key="l",
    label="Look for clues",
    when=_no_investigation,
    settles=True,
    players=True,
)
def search(step: Step, place: str, who: Combatant | None = None, clue: str | None = None, roll: str = "") -> None:
    """Visit a place, and find what is in plain sight; then test Observation for the easiest clue left there, or for
    the one named, even if it was overlooked before. Each hero may try once for each clue there. While players
    watch, or with `when-empty roll`, it rolls even where no clue is left."""
    person = working.worker(step, who, LOOKING)
    added, before = working.takes_action(step, person), step.state.part(Investigation)
    _look_around(step, person, place)
    part = step.state.part(Investigation)
    sought = [part.clues[clue]] if clue and not part.clues[clue].found else part.open_to(person.id, place)
    if not sought and (roll or not step.seat.gm):
        # With no roll, a player would know that nothing is here.
        step.say(f"Nothing is left in {place} for {person} to find. The roll is for show.", "secret")
        effort = rolls.effort_of(person, "observation", _likely(part, place), *added)
        working.declare(step, person, Fruitless(title=f"{person} searches {place}", efforts=(effort,)))
        return
    if not sought:
        if part.clues == before.clues:
            step.say(_no_roll(step.state, person, place), "secret")
            step.say(f"{person} finds nothing.")
        return
    effort = rolls.effort_of(person, "observation", sought[0].places[place], *added)
    title = f"{person} searches {place}{gm_only(f' (for {sought[0].name})')}"
    frame = Finding(title=title, efforts=(effort,), clue=sought[0].name, place=place)
    working.declare(step, person, frame)


def _likely(part: Investigation, place: str) -> int:
    """A difficulty that a clue there might have: the hardest that one had, or else the usual one elsewhere."""
    here = [clue.places[place] for clue in part.clues.values() if clue.places.get(place)]
    anywhere = [each for clue in part.clues.values() for each in clue.places.values() if each]
    return max(here or [max(anywhere, key=anywhere.count, default=1)])


def _no_roll(state: State, who: Combatant, place: str) -> str:
    part = state.part(Investigation)
    if other := next(iter(_may_search(state, place)), None):
        return f"{who} has had a try. Another hero may: `search {quoted(place)} by {other.ref}`."
    failed = (each.name for each in part.clues.values() if not each.found and who.id in each.searchers.get(place, ()))
    if clue := next(failed, None):
        return f"{who} has had a try. `search {quoted(place)} by {who.ref} for {quoted(clue)}` gives another."
    return f"No clue is left in {place}, so there is no roll."


def _obscure(state: State) -> list[Clue]:
    return [clue for clue in state.part(Investigation).clues.values() if clue.status in ("found", "puzzling")]


def terms(clue: Clue) -> str:
    ways = listed((f"{titled(skill)} D{difficulty}" for skill, difficulty in clue.ways.items()), "or")
    return f"{ways}, {'no try left' if clue.lost else 'one try'}" if clue.one_try else ways


@RULES.command(
    "study",
    Pick("clue", offers=lambda context: [(clue.name, terms(clue)) for clue in _obscure(context.state)]),
    *working.by_and_with(lambda context: context.state.part(Investigation).clues[context.args["clue"]].ways),
    label="Study a clue",
    when=lambda state: None if _obscure(state) else "No clue that has been found needs understanding.",
    settles=True,
    players=True,
)
def study(step: Step, clue: str, who: Combatant | None = None, skill: str | None = None) -> None:
    """Test to understand a clue, with its best skill or a harder fall-back. Each hero may try once, unless it allows
    only one try in all."""
    found = findings.clue_named(step, clue)
    person = working.worker(step, who, found.ways, passing_over=found.baffled)
    if found.lost:
        step.refuse("tried", f"{clue} allowed one try, and that has failed.")
    elif person.id in found.baffled:
        step.refuse("tried", f"{person} has tried to understand {clue}. Another hero may.")
    skill = working.chosen_skill(step, person, skill, found.ways, clue)
    effort = rolls.effort_of(
        person, skill, found.ways.get(skill, max(found.ways.values())), *working.takes_action(step, person)
    )
    frame = Studying(title=f"{person} studies {clue}", efforts=(effort,), clue=clue)
    working.declare(step, person, frame)


def _with_more(state: State) -> list[Clue]:
    return [clue for clue in state.part(Investigation).clues.values() if clue.found and clue.more]


def _nothing_more(state: State) -> str | None:
    return None if _with_more(state) or isinstance(state.frame, Inquiry) else "No clue has more to tell."


@RULES.command(
    "learn-more",
    Pick(
        "clue",
        optional=True,
        ask=True,
        unsaid="",
        offers=lambda context: [(clue.name, f"{clue.more[0].cost} Momentum") for clue in _with_more(context.state)],
    ),
    when=_nothing_more,
    players=True,
)
def learn_more(step: Step, clue: str | None = None) -> None:
    """Spend Momentum for more about a clue: that of the test just passed, and then the pool's."""
    frame = step.state.frame
    if isinstance(frame, Inquiry) and clue in (None, frame.clue):
        who = frame.actor(step.state)
        step.on_behalf(who)
        if (more := frame.more(step.state)) is None:
            raise Refusal("no-change", "There is no more to learn from this test.")
        step.revise(frame.but(bought=frame.bought + 1))
        step.say(f"{who} looks closer: {paying.pay_momentum(step, who, more.cost, 'Learning more')}.", "dice")
        return
    if clue is None:
        raise Refusal("missing-argument", "Name the clue: `learn-more CLUE`.")
    payer = next((who for who in working.heroes(step.state) if step.seat.speaks_for(step.state, who)), None)
    if payer is None:
        raise Refusal("not-yours", "Only heroes spend the group's Momentum.")
    step.on_behalf(payer)
    paid = paying.pay_momentum(step, payer, findings.clue_named(step, clue).more[0].cost, "Learning more")
    step.say(f"The heroes look closer at {clue}: {paid}.", "dice")
    findings.learn_more(step, clue)


@RULES.offer
def _offer(state: State) -> Iterable[Choice]:
    part = state.part(Investigation)
    if part.closed:
        return
    if working.at_leisure(state):
        fresh = [clue.name for clue in _obscure(state) if clue.status == "found"]
        here = [place for place in part.visited[-1:] if part.sought(place)]
        if fresh:
            yield Choice(label=f"Study {fresh[0]}", line=f"study {quoted(fresh[0])}", asks=True)
        elif here:
            yield Choice(label=f"Search on in {here[0]}", line=f"search {quoted(here[0])}", asks=True)
        elif any(map(part.sought, places_in(state))):
            yield Choice(label="Look for clues", line="search", asks=True)
        if len(part.visited) < len(places_in(state)) and part.clues:
            yield Choice(label="Visit", line="visit", key="v", asks=True, detail="no test")
    if any(not clue.lost for clue in _obscure(state)):
        yield Choice(label="Study a clue", line="study", key="K", asks=True)
    for clue in _with_more(state):
        cost = f"{clue.more[0].cost} Momentum"
        yield Choice(label=f"Learn more of {clue.name}", line=f"learn-more {quoted(clue.name)}", key="Q", detail=cost)
