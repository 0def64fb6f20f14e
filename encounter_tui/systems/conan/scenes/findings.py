"""A clue is found, missed or understood, and what follows from that."""

from functools import partial

from encounter_tui.engine.core.rulings import reveal
from encounter_tui.engine.edges.events import Entered, Happened, SceneOpened
from encounter_tui.engine.state import Combatant
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import gm_only
from encounter_tui.procedures import timers
from encounter_tui.procedures.triggers import run_lines
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.scenes.clues import Clue, Investigation, Sequel, keep

RULES = Chapter()


def clue_named(step: Step, name: str) -> Clue:
    return step.state.part(Investigation).clues[name]


def _strip_fear(step: Step, name: str) -> None:
    for who in step.state.present():
        if name in (who.name, who.stock) and isinstance(who, Person):
            step.update(who, fear=0)
    if isinstance(stock := step.state.roster.get(name), Person):
        step.change(roster={**step.state.roster, name: stock.but(fear=0)})
    step.say(f"{name} no longer causes Fear.", "secret")


def _follow(step: Step, name: str, sequel: Sequel, *, openly: bool = True) -> None:
    if sequel.text:
        step.say(f"{name}: {sequel.text}", "result" if openly else "secret")
    if sequel.text and openly:
        clue = clue_named(step, name)
        keep(step, clue.but(learnt=(*clue.learnt, sequel.text)))
    if sequel.secret:
        step.say(f"{name}: {sequel.secret}", "secret")
    for other in sequel.reveals:
        if other in step.state.part(Investigation).clues:
            find(step, other)
        for who in step.state.present():
            if who.hidden and other in (who.name, who.stock):
                reveal(step, who)
    for timer, rounds in sequel.timers.items():
        timers.shift(step, timer, rounds)
    for foe in sequel.strips_fear:
        _strip_fear(step, foe)
    step.later(partial(run_lines, lines=sequel.do))


def find(step: Step, name: str, finder: Combatant | None = None, place: str = "") -> None:
    """One that has no second test is understood at once."""
    if (clue := clue_named(step, name)).found:
        return
    # With no place given, a clue that has a test only by place takes its first.
    usual = clue.ways or ({} if place else next(iter(clue.ways_at.values()), {}))
    clue = keep(step, clue.but(status="found", ways=clue.ways_at.get(place, usual)))
    kind = gm_only(f" ({str(clue.kind).replace('-', ' ')})")
    step.say(f"{f'{finder} finds' if finder else 'Found:'} {name}{kind}. {clue.text}".strip())
    step.emit(Happened(what="clue-found", subject=name))
    if not clue.ways:
        understand(step, name)


def understand(step: Step, name: str) -> None:
    if (clue := clue_named(step, name)).status != "understood":
        keep(step, clue.but(status="understood"))
        _follow(step, name, clue.understood)
        step.emit(Happened(what="clue-understood", subject=name))


def _pay(step: Step, name: str, *, openly: bool) -> None:
    """The one penalty for a miss and for a misreading."""
    clue = clue_named(step, name)
    keep(step, clue.but(penalty=Sequel()))
    _follow(step, name, clue.penalty, openly=openly)


def puzzle(step: Step, name: str, *, openly: bool = True) -> None:
    if (clue := clue_named(step, name)).status == "found":
        keep(step, clue.but(status="puzzling"))
        _follow(step, name, clue.puzzling, openly=openly)
        _pay(step, name, openly=openly)


def miss(step: Step, name: str) -> None:
    if (clue := clue_named(step, name)).status == "unfound":
        keep(step, clue.but(status="missed"))
        step.say(f"{'A key clue' if clue.kind == 'key' else 'A clue'} is missed: {name}.", "secret")
        _follow(step, name, clue.missed, openly=False)
        _pay(step, name, openly=False)


def overlook(step: Step, name: str, place: str, who: str) -> None:
    """A clue is missed once the search has failed in every place where it lies (house)."""
    clue = clue_named(step, name)
    searchers = {**clue.searchers, place: (*clue.searchers.get(place, ()), who)}
    clue = keep(step, clue.but(overlooked=tuple(dict.fromkeys((*clue.overlooked, place))), searchers=searchers))
    if all(each in clue.overlooked for each in clue.places):
        miss(step, name)


def learn_more(step: Step, name: str) -> None:
    clue = clue_named(step, name)
    keep(step, clue.but(more=clue.more[1:]))
    for more in clue.more[:1]:
        _follow(step, name, more)


def visit(step: Step, place: str, who: Combatant) -> bool:
    """Finds what lies in plain sight. Returns whether there was any."""
    part = step.state.part(Investigation)
    if place not in part.visited and part.places.get(place):
        step.say(part.places[place], "note")
    step.put(part.but(visited=(*(each for each in part.visited if each != place), place)))
    plain = [clue.name for clue in part.sought(place) if not clue.places[place]]
    for name in plain:
        find(step, name, who, place)
    return bool(plain)


def _arrive(step: Step, who: Combatant) -> None:
    part = step.state.part(Investigation)
    if who.hero and who.zone and (part.clues or part.places) and not part.closed:
        visit(step, who.zone, who)


@RULES.on(Entered, given=Investigation)
def _entered(step: Step, event: Entered) -> None:
    _arrive(step, event.who)


@RULES.on(SceneOpened)
def _open(step: Step, _: SceneOpened) -> None:
    for text in step.state.part(Investigation).account:
        step.say(text, "secret")
    for who in step.state.able():
        _arrive(step, who)
