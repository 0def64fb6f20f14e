"""The start of a round: splitting the pools, and bidding for initiative."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Any

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.names import enquoted
from encounter_tui.engine.params import Context, Param, Text, Who, Word
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.views.pieces import Share
from encounter_tui.engine.views.pieces import Split as Form
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.crom.dice.stakes import Stake
from encounter_tui.systems.crom.dice.throws import ACTION, BURN, DICE, Throw, begin
from encounter_tui.systems.crom.figures.fighters import WAITING, Fighter, standing
from encounter_tui.systems.crom.figures.gear import dice
from encounter_tui.systems.crom.figures.splits import MOST_DICE, Split

RULES = Chapter()
_FIGURES = re.compile(r"([0-9]{1,3})[ /]+([0-9]{1,3})[ /]+([0-9]{1,3})(?: +(?:bid +)?([0-9]{1,3}))?", re.IGNORECASE)
_FIGURE = re.compile(r"\s*([0-9/]+|bid)", re.IGNORECASE)
_BEGUN = "Pools are split, and dice bid, before the round's first turn."


def has_card(who: Fighter) -> bool:
    return who.able and not (who.newcomer or who.helpless or who.condition(WAITING))


def splitters(state: State) -> list[Fighter]:
    return [who for who in standing(state) if who.style == "split" and has_card(who) and not who.busy]


def _begun(state: State) -> str | None:
    return _BEGUN if state.acted else None if splitters(state) else "Nobody has a pool to split."


def _allot(step: Step, who: Fighter, split: Split, bid: int) -> None:
    # Under `force` in mid-round, dice that are already used stay so.
    free = split.less(split.total - (who.pool - who.used))
    step.update(who, split=who.remembering(split), free=free, chosen=True, bid=bid, sized=True)
    said = f"{who} splits {split}" + f", and bids {bid}" * bool(bid) + f", leaving {split.idle} idle" * bool(split.idle)
    step.say(who.private(f"{said}."), "dice")


def _usual(context: Context) -> Iterable[tuple[str, str]]:
    if (who := context.args["who"]).style == "split":
        split = who.offered()
        yield f"{split.movement} {split.combat} {split.special}", "as before"


@RULES.command(
    "allocate",
    Who("who", among=lambda context: splitters(context.state)),
    Text("split", label="movement, combat, special, and any bid", offers=_usual),
    group="Turns",
    like=ACTION,
)
def allocate(step: Step, who: Fighter, split: str) -> None:
    """Split a pool among movement, combat and special: `allocate Conan 3 7 2`. A fourth figure bids special dice."""
    step.on_behalf(who)
    if not (found := _FIGURES.fullmatch(split)):
        raise Refusal("bad-split", f'"{split}" is no split. Give movement, combat and special, like 3 5 2.')
    movement, combat, special, bid = (int(figure or 0) for figure in found.groups())
    total = movement + combat + special
    if not who.sized and 0 < total <= MOST_DICE:
        who = step.update(who, full=max(1, who.full + total - who.pool))
    if total > who.pool:
        mend = f" `set {who.ref} dice {total}` changes the pool." * step.seat.gm
        step.refuse("split-too-big", f"That split takes {dice(total)}, and {who} has {who.pool}.{mend}")
        raise_to = min(total, MOST_DICE)
        who = step.update(who, full=who.full + raise_to - who.pool, free=Split(loose=raise_to))
    if bid > special:
        raise Refusal("dice-short", f"{who} bids {bid}, and has {dice(special, 'special')}.")
    if who.style != "split":
        step.refuse(
            "no-pool", f"{who} has {'a fixed split' if who.style == 'fixed' else 'loose dice'}, and splits none."
        )
    if not who.able:
        raise Refusal("unable", f"{who} is {'away' if who.away else who.fate()}.")
    if step.state.acted or who.busy:
        step.refuse("round-begun", _BEGUN if step.state.acted else f"{who} has already rolled a bid from this split.")
    _allot(step, who, Split(movement=movement, combat=combat, special=special, idle=max(0, who.pool - total)), bid)


def _form(state: State) -> Choice:
    rows, numbered = [], {who.stock for who in state.present() if who.name != who.stock}
    for who in splitters(state):
        split = who.offered()
        gone = (("burnt", who.burnt), ("in magic", who.magic))
        lent = (
            f"+{number} {use}"
            for held in who.items
            for use in ("movement", "combat", "defence")
            if (number := getattr(held.item, use))
        )
        rows.append(
            Share(
                label=who.name,
                word=enquoted(who.name) if who.name in numbered else who.ref,
                total=who.pool,
                figures=(split.movement, split.combat, split.special, who.bid),
                who=who.id,
                detail=", ".join((*(f"{number} {word}" for word, number in gone if number), *lent)),
                tone="hero" if who.hero else "foe",
            )
        )
    columns = ("Move", "Combat", "Special", "Bid")
    form = Form(title=f"Round {state.round}: split the pools", columns=columns, rows=tuple(rows), within=True)
    return Choice(label="Split the pools", line="split", form=form)


class Pools(Param):
    """Names, each followed by the figures that `allocate` takes."""

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        pools, at = [], 0
        while at < len(words):
            who, taken = Who("who").read(words[at:], context, last=False)
            figures = list(takewhile(_FIGURE.fullmatch, (word.raw for word in words[at + taken :])))
            pools.append((who, "".join(figures).strip()))
            at += taken + len(figures)
        return tuple(pools), at


@RULES.command(
    "split",
    Pools("pools", optional=True),
    key="s",
    label="Split pools",
    group="Turns",
    menu=lambda context: [_form(context.state)],
    when=_begun,
    like=ACTION,
)
def split_all(step: Step, pools: Sequence[tuple[Fighter, str]] = ()) -> None:
    """Split every pool on one screen. As a command, it takes the splits that are offered, which are last round's, or
    those that follow: `split Conan 3 7 2 Valeria 3 5 2 1`."""
    for who, figures in pools:
        allocate(step, step.fresh(who), figures)
    if pools:
        return
    mine = [who for who in splitters(step.state) if step.seat.speaks_for(step.state, who)]
    if not mine:
        raise Refusal("not-yours", "None of the pools to split is yours.")
    step.vouched = True
    for who in mine:
        _allot(step, who, who.offered(), who.bid)


class Bidding(Throw, tag="crom.bidding"):
    def title(self, state: State) -> str:
        return f"{self.stakes[0].fighter(state)} bids for initiative"

    def resolve(self, step: Step) -> None:
        who = step.update(self.stakes[0].fighter(step.state), initiative=self.stakes[0].total, bid=0)
        step.say(f"{who} acts on {who.initiative}.")


def _could_bid(state: State) -> list[Fighter]:
    able = (who for who in standing(state) if has_card(who) and who.initiative is None)
    return [who for who in able if who.available("special")]


@RULES.command(
    "bid",
    Who("who", among=lambda context: _could_bid(context.state)),
    DICE,
    BURN,
    key="b",
    group="Turns",
    when=lambda state: _BEGUN if state.acted else None,
    like=ACTION,
)
def bid(step: Step, who: Fighter, dice: int | None = None, burn: int = 0) -> None:
    """Roll special dice for initiative before the round's first turn. Bidders act first, highest total first."""
    step.on_behalf(who)
    if not has_card(who):
        step.refuse("unable", f"{who} has no card this round.")
    if who.initiative is not None:
        step.refuse("already-bid", f"{who} has already bid this round.")
    number = dice if dice is not None or burn else who.bid or None
    begin(step, Bidding(stakes=(Stake(who=who.id, use="special"),)), number, burn)


def roll_bids(step: Step) -> bool:
    """Rolls the bids that were declared. False if one waits for real dice."""
    for who in [who for who in standing(step.state) if who.bid and has_card(who)]:
        bid(step, who)
        if who.rolls == "table":
            return False
        step.finish()
    return True


@RULES.offer
def _offer(state: State) -> Iterable[Choice]:
    if not state.acted and any(not who.chosen for who in splitters(state)):
        yield _form(state)
