"""What someone earns and carries, and taking it away again."""

from encounter_tui.engine.base import limits
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import Vocabulary
from encounter_tui.engine.core.arguments import Each, Quantity, Several, Sum
from encounter_tui.engine.core.rulings import RULING
from encounter_tui.engine.names import name_of
from encounter_tui.engine.params import Context, Pick, Text, one_of
from encounter_tui.engine.state import EARNINGS, Combatant
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import listed

RULES = Chapter()


def heroes_present(context: Context) -> list[Combatant]:
    return [who for who in context.state.present() if who.hero]


@RULES.command(
    "award",
    Several("who", among=heroes_present),
    Quantity("amount", signed=True, label="how much for each? A number, -N, or dice"),
    Pick("what", noun="award", label="of what?", offers=one_of(*EARNINGS)),
    label="Award XP, gold or renown",
    like=RULING,
)
def award(step: Step, who: tuple[Combatant, ...], amount: Sum, what: str) -> None:
    """Give each so much `xp`, `gold` or `renown`: `award heroes 200 xp`. With -N they spend or lose it."""
    change, word = amount.rolled(step), EARNINGS[what]
    for each in map(step.fresh, who):
        before = getattr(each, what)
        if before + change < 0:
            step.refuse("too-little", f"{each} has only {before} {word}.")
        after = max(0, min(before + change, limits.NUMBER))
        step.update(each, **{what: after})
        moved = f"{'gains' if after >= before else 'parts with'} {abs(after - before)} {word}"
        step.say(each.private(f"{each} {moved}: {before} → {after}."), "ruling")


@RULES.command(
    "grant-gear",
    Several("who", among=lambda context: sorted(context.state.present(), key=lambda who: not who.hero)),
    Text("gear", label="what? Several take commas"),
    label="Give gear",
    like=RULING,
)
def grant_gear(step: Step, who: tuple[Combatant, ...], gear: str) -> None:
    """Give things to carry, which have no rules: `grant-gear Amra rope, a jade idol`."""
    items = [name_of(item) for item in gear.replace('"', "").split(",") if item.strip()]
    if not items:
        raise Refusal("missing-argument", "`grant-gear` needs something to give, like rope.")
    for each in map(step.fresh, who):
        step.update(each, gear=(*each.gear, *items))
        step.say(each.private(f"{each} now has {listed(items)}."), "ruling")


def _held(system: Vocabulary, who: Combatant) -> dict[str, str]:
    own = system.holdings(who)
    return {**own, **{item: "gear" for item in who.gear if item and item not in own}}


@RULES.command(
    "revoke",
    Each("who", among=lambda c: (who for who in c.state.present() if _held(c.system, who))),
    Pick("name", noun="such possession", label="what?", offers=lambda c: _held(c.system, c.args["who"]).items()),
    label="Take away",
    like=RULING,
)
def revoke(step: Step, who: Combatant, name: str) -> None:
    """Take away an ability, a spell, a weapon or a piece of gear."""
    if name in step.system.holdings(who):
        step.system.take_away(step, who, name)
    else:
        at = who.gear.index(name)
        step.update(who, gear=who.gear[:at] + who.gear[at + 1 :])
    step.say(who.private(f"{who} no longer has {name}."), "ruling")
