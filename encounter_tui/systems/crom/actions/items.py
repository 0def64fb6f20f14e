"""Gaining, using, handing over and looting items."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core.arguments import Each
from encounter_tui.engine.files.layout import Layout
from encounter_tui.engine.names import begins, match_name
from encounter_tui.engine.params import Context, Pick, Who
from encounter_tui.engine.state import Part, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.procedures.triggers import Deed
from encounter_tui.systems.crom.dice.tasks import Task, check_beside, nearest_first, only_if, simple
from encounter_tui.systems.crom.dice.throws import ACTION, BURN, DICE, actor
from encounter_tui.systems.crom.figures import hits
from encounter_tui.systems.crom.figures.fighters import Fighter, acting, fighters, standing
from encounter_tui.systems.crom.figures.gear import Held, Item, Power, looked_up
from encounter_tui.systems.crom.terrain import ground

RULES = Chapter()
RULES.collections |= {"items": Item, "powers": Power}


class Hoard(Part, tag="crom.hoard"):
    """Every item that the library or the file knew, so that `grant` needs neither."""

    items: tuple[Item, ...] = ()


@RULES.reads(ground.NoKeys)
def _stock(layout: Layout, _: ground.NoKeys) -> None:
    items = []
    for name in layout.shelf.entries("items"):
        # A bad entry is reported where it is written or used.
        with suppress(Refusal):
            items.append(looked_up(name, "items", Item, layout.shelf))
    layout.put(Hoard(items=tuple(items)))


def lose(step: Step, who: Fighter, held: Held) -> None:
    """Parting with an item never takes anyone's last die."""
    who = step.fresh(who)
    at = who.items.index(held)
    after = who.but(items=(*who.items[:at], *who.items[at + 1 :]))
    spared = max(0, held.item.dice - who.pool + 1) if who.pool else 0
    mended = min(spared, who.lost)
    hits.resized(step, who, items=after.items, lost=who.lost - mended, burnt=max(0, who.burnt - (spared - mended)))


def gain(step: Step, who: Fighter, held: Held, by: Fighter | None = None) -> None:
    """A trap is sprung; anything else is kept, and its dice can be used at once."""
    item = held.item
    if item.trap:
        if hits.hit(step, who, item.hits, "traps") and item.condition:
            hits.afflict(step, who, item.condition)
        return
    for holder in fighters(step.state) if item.unique else ():
        if old := holder.holding(item.name):
            lose(step, holder, old)
            step.say(f"{holder} no longer has {item.name}.")
    who = hits.resized(step, who, items=(*step.fresh(who).items, held))
    step.emit(Deed(what="item-gained", who=who, subject=item.name, by=by))


def _names(people: Iterable[Fighter]) -> dict[str, str]:
    return {held.name: held.item.describe() for who in people for held in who.items}


def _usable(state: State) -> dict[str, Held]:
    who = acting(state)
    return {held.name: held for held in who.items if held.item.heals} if who else {}


@RULES.command(
    "use",
    Pick("item", offers=lambda c: [(name, held.item.describe()) for name, held in _usable(c.state).items()]),
    key="j",
    when=only_if(_usable, "The one acting has nothing to use up."),
    like=ACTION,
)
def use(step: Step, item: str) -> None:
    """Use up an item, such as wine, on its owner's turn. It costs no dice."""
    who, held = actor(step), _usable(step.state).get(item)
    if held is None:
        raise Refusal("unknown-name", f"{who} has no {item}.")
    if not who.missing:
        step.refuse("no-change", f"{who} has no dice to get back, so the {item} would be wasted.")
    step.say(f"{who} uses the {item}.", "action")
    lose(step, who, held)
    hits.restore(step, who, held.item.heals, item)


def _givers(state: State) -> list[Fighter]:
    """The one acting first; then the heroes, who may hand things over at any time."""
    everyone = (who for who in standing(state) if any(not held.item.bound for held in who.items))
    return sorted((who for who in everyone if who.hero or who.id == state.turn), key=lambda who: who.id != state.turn)


def _giver(state: State, item: str) -> Fighter | None:
    return next((who for who in _givers(state) if who.holding(item)), None)


def _takers(context: Context) -> Iterable[Fighter]:
    giver = _giver(context.state, context.args["item"])
    return [who for who in standing(context.state) if giver and who.side == giver.side and who.id != giver.id]


class Given(Pick):
    """Any item in sight may be typed, since `by` may name its holder."""

    def known(self, context: Context) -> list[tuple[str, str]]:
        return [(name, name) for name in _names(standing(context.state))]


@RULES.command(
    "give",
    Given("item", offers=lambda c: [(name, f"{_giver(c.state, name)}'s") for name in _names(_givers(c.state))]),
    Who("who", after="to", among=_takers),
    Who("giver", after="by", optional=True),
    key="h",
    label="Hand over",
    when=lambda state: None if _givers(state) else "Nobody has anything to hand over.",
    like=ACTION,
)
def give(step: Step, item: str, who: Fighter, giver: Fighter | None = None) -> None:
    """Hand an item to someone in the same zone, at no cost. One that can be thrown reaches the next."""
    giver = giver or _giver(step.state, item)
    if giver is None or not (held := giver.holding(item)):
        raise Refusal("unknown-name", f"{giver or 'The one acting'} has no {item}. `by WHO` names its holder.")
    step.on_behalf(giver)
    if who.id == giver.id or not who.able:
        raise Refusal("bad-target", f"{who} cannot take it" + (", having it already." if who.able else " now."))
    if held.item.bound:
        step.refuse("item-bound", f"{item} cannot be handed over.")
    if giver.helpless or not giver.able:
        step.refuse("unable", f"{giver} is {giver.helpless or giver.fate()}, and can hand nothing over.")
    if not (held.item.thrown and ground.beside(step.state, giver, who.zone)):
        check_beside(step, giver, who, who.zone)
    step.say(
        f"{giver} {'hands' if ground.is_at(step.state, giver, who.zone) else 'throws'} the {item} to {who}.", "action"
    )
    lose(step, giver, held)
    gain(step, who, held, giver)
    step.emit(Deed(what="item-given", who=step.fresh(who), subject=item, by=step.fresh(giver)))


def _corpses(state: State) -> list[Fighter]:
    dead = (who for who in fighters(state) if who.dead and not who.away)
    return [who for who in dead if any(not held.item.bound for held in who.items)]


class Looting(Task, tag="crom.looting"):
    item: str = ""

    def succeed(self, step: Step, who: Fighter) -> None:
        body = step.state.get(self.subject, Fighter)
        if held := body.holding(self.item):
            lose(step, body, held)
            step.say(f"{who} has the {held.name}.")
            gain(step, who, held)


@RULES.command(
    "loot",
    Who("body", among=lambda context: nearest_first(context.state, _corpses(context.state))),
    Pick("item", offers=lambda context: _names([context.args["body"]]).items()),
    DICE,
    BURN,
    key="l",
    when=only_if(_corpses, "None of the dead has anything to take."),
    like=ACTION,
)
def loot(step: Step, body: Fighter, item: str, dice: int | None = None, burn: int = 0) -> None:
    """Take an item from the dead: a Simple action."""
    who, held = actor(step), body.holding(item)
    if not body.dead:
        step.refuse("bad-target", f"{body} is not dead, and keeps the {item}.")
    if held and held.item.bound:
        step.refuse("item-bound", f"{item} cannot be taken.")
    check_beside(step, who, body, body.zone)
    simple(step, who, partial(Looting, item=item), f"take the {item} from {body}", body.id, dice, burn)


def _hoard(state: State) -> dict[str, Item]:
    held = (held.item for who in fighters(state) for held in who.items)
    return {item.name: item for item in (*held, *state.part(Hoard).items)}


@RULES.command(
    "grant",
    Each("who"),
    Pick("item", offers=lambda c: [(name, item.describe()) for name, item in _hoard(c.state).items()]),
    group="Rulings",
    aside=True,
)
def grant(step: Step, who: Fighter, item: str) -> None:
    """Give someone an item of the file's or the library's."""
    granted = _hoard(step.state)[item]
    if granted.unique and who.holding(item):
        raise Refusal("no-change", f"{who} already has {item}.")
    if who.dead:
        raise Refusal("no-change", f"{who} is dead.")
    step.say(f"{who} {'comes upon' if granted.trap else 'gains'}: {item}.", "ruling")
    gain(step, who, Held(item=granted))


@RULES.command(
    "drop",
    Each("who", among=lambda context: (who for who in fighters(context.state) if who.items)),
    Pick("item", open=True, offers=lambda context: _names([context.args["who"]]).items()),
    group="Rulings",
    aside=True,
)
def drop(step: Step, who: Fighter, item: str) -> None:
    """Take away all that someone has of an item."""
    if not any(begins(held.name, item) for held in who.items):
        raise Refusal("no-change", f"{who} has no {item}.")
    item = match_name(item, _names([who]), "item")
    step.say(f"{who} no longer has: {item}.", "ruling")
    while held := step.fresh(who).holding(item):
        lose(step, who, held)
