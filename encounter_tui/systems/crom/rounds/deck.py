"""The order of turns: those who bid, then the rest as their cards come up.

No order is stored. Each card is drawn at random from those left, which is a shuffled deck with nothing to peek at.
"""

from collections.abc import Iterable, Sequence
from typing import Any, Self

from encounter_tui.engine import turns
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import Traits
from encounter_tui.engine.core import rounds
from encounter_tui.engine.edges.events import TurnEnded
from encounter_tui.engine.params import Context, Who
from encounter_tui.engine.state import Combatant, Part, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import listed
from encounter_tui.engine.views.questions import Choice, Lull
from encounter_tui.systems.crom import house
from encounter_tui.systems.crom.dice.tasks import only_if
from encounter_tui.systems.crom.figures.fighters import WAITING, Fighter, acting, fighters
from encounter_tui.systems.crom.figures.splits import Use
from encounter_tui.systems.crom.rounds import hazards, splitting
from encounter_tui.systems.crom.rounds.splitting import has_card

RULES = Chapter()
_TURNS: Traits = {"group": "Turns", "settles": True}


def under_way(state: State) -> bool:
    """Whether the scene's first turn has begun."""
    return state.round > 1 or bool(state.acted)


class Dealing(Part, tag="crom.dealing"):
    by_hand: bool = False
    """The latest card came from a real deck, so the app does not draw the next unasked."""
    struck: bool = False
    """The one acting has attacked in this turn."""

    def veiled(self) -> Self:
        return self


def note(step: Step, **facts: bool) -> None:
    if (now := step.state.part(Dealing).but(**facts)) != step.state.part(Dealing):
        step.put(now)


@RULES.on(TurnEnded)
def _at_turn_end(step: Step, _: TurnEnded) -> None:
    note(step, struck=False)


def to_act(state: State) -> list[Fighter]:
    acted = set(state.acted)
    return [who for who in fighters(state) if has_card(who) and who.id not in acted]


def may_be_a_foe(state: State) -> bool:
    """Whether the next turn may be a foe's."""
    left = to_act(state)
    return any(who.hostile for who in [who for who in left if who.initiative is not None] or left)


def rest_of_card(state: State) -> list[Fighter]:
    """Those of the latest card to be drawn who have yet to act."""
    latest = acting(state) or (state.get(state.acted[-1], Fighter) if state.acted else None)
    if latest is None or latest.initiative is not None:
        return []
    return [who for who in to_act(state) if who.deck_card == latest.deck_card]


def spent(who: Fighter) -> bool:
    """Whether this one has nothing left to do. A minion's dice for moving serve only to reach a fight."""
    uses: tuple[Use, ...] = ("combat", "special") if who.style == "fixed" else ("combat", "special", "movement")
    return not (who.able and any(map(who.available, uses)))


def order(state: State) -> list[Fighter]:
    """As they have acted; then the bidders, the card on the table, those still in the deck, and those with no card."""
    acted = {id: at for at, id in enumerate(state.acted)}
    group = {who.id for who in rest_of_card(state)}

    def place(who: Fighter) -> tuple[int, int]:
        if who.id in acted and (who.able or who.id == state.turn):
            return 0, acted[who.id]
        if not has_card(who):
            return 4, not who.able
        return (1, -who.initiative) if who.initiative is not None else (2 if who.id in group else 3, 0)

    return sorted(fighters(state), key=place)


def check_bids(step: Step, who: Combatant, ahead: Sequence[Combatant]) -> None:
    mine = step.state.get(who.id, Fighter).initiative
    for other in ahead:
        if isinstance(other, Fighter) and other.initiative is not None and (mine is None or other.initiative > mine):
            step.refuse("out-of-order", f"{other} bid {other.initiative}, and comes before {who}.")
            return


def draw(step: Step, *, hidden: bool = True) -> Fighter | str | None:
    """Who is next, or the name of a card that is nobody's. Without `hidden`, their cards stay in the deck."""
    state, left = step.state, [who for who in to_act(step.state) if hidden or not who.hidden]
    best = max((who.initiative for who in left if who.initiative is not None), default=None)
    cards: Sequence[Fighter | str]
    if best is not None:
        cards = [who for who in left if who.initiative == best][: 1 if house.BID_TIES.of(state) == "file" else None]
    elif group := [who for who in rest_of_card(state) if who in left]:
        cards = [group[0]]
    else:
        firsts = {who.deck_card: who for who in reversed(left)}
        cards = [*reversed(firsts.values()), *hazards.undrawn(state)] if left else []
    return cards[step.roll("deck", 1, len(cards))[0] - 1] if len(cards) > 1 else next(iter(cards), None)


def _ready(step: Step) -> bool:
    """Ends the turn and rolls any bids. False if something must be answered first."""
    turns.finish(step)
    return not step.state.stack and splitting.roll_bids(step)


@RULES.command("next", key="n", players=True, replaces=True, like=_TURNS)
def next_turn(step: Step) -> None:
    """End this turn and start the next: a bidder's, the next of this group, or whoever's card is drawn. A player
    only ends their own."""
    if not step.seat.gm:
        if not step.state.turn:
            raise Refusal("not-yours", "It is nobody's turn, and the GM draws the next card.")
        turns.finish(step)
        return
    _draw_on(step, hidden=True)


@RULES.command("deal", answers=True, like=_TURNS)
def deal(step: Step) -> None:
    """As `next`, but the cards of the hidden stay in the deck. The screen gives it while players are seated."""
    _draw_on(step, hidden=False)


def foregone(state: State) -> str:
    return "deal" if to_act(state) and not state.part(Dealing).by_hand else ""


def _draw_on(step: Step, *, hidden: bool) -> None:
    note(step, by_hand=False)
    while _ready(step):
        drawn = draw(step, hidden=hidden)
        if isinstance(drawn, Fighter):
            turns.begin(step, drawn)
            return
        if drawn is None:
            raise Refusal("nobody-waiting", "Nobody is able to take a turn. `add` or `create` brings someone in.")
        hazards.play(step, drawn)
        step.catch_up()
        if not to_act(step.state):
            # The card has felled the last who could act, and that must stand.
            turns.finish(step)
            return


class Card(Who):
    """A combatant, or a card that is nobody's."""

    def known(self, context: Context) -> list[tuple[str, Any]]:
        return [*super().known(context), *((card, card) for card in hazards.cards(context.state))]

    def candidates(self, context: Context) -> list[tuple[str, str]]:
        return [*super().candidates(context), *((card, "card") for card in hazards.undrawn(context.state))]


@RULES.command("turn", Card("who", among=rounds.due), key="t", replaces=True, like=_TURNS)
def turn(step: Step, who: Fighter | str) -> None:
    """End this turn and start someone's, or play poison, fire or scenery, as drawn from a real deck."""
    if isinstance(who, str) or not who.hidden:
        note(step, by_hand=True)
    if isinstance(who, str):
        _play_card(step, who)
        return
    if not _ready(step):
        return
    who = step.fresh(who)
    if who.able and not has_card(who):
        why = "has just come, and can only defend until next round" if who.newcomer else f"is {who.helpless or WAITING}"
        step.refuse("unable", f"{who} {why}.")
    else:
        check_bids(step, who, turns.check_waiting(step, who))
    turns.begin(step, who)


def _play_card(step: Step, card: str) -> None:
    # After the round's last turn, one that is already drawn is the next round's first.
    if card not in hazards.undrawn(step.state):
        turns.finish(step)
    if card not in hazards.undrawn(step.state):
        step.refuse("already-acted", f"The {card} card is not in the deck again until next round.")
    hazards.play(step, card)
    turns.finish(step)


@RULES.command("next-card", key="E", when=only_if(rest_of_card, "Nobody else is waiting on this card."), like=_TURNS)
def next_card(step: Step) -> None:
    """Let the rest of this group do nothing more, and go on to the next card or the end of the round."""
    rest = rest_of_card(step.state)
    step.say(f"{listed(rest)} {'does' if len(rest) == 1 else 'do'} nothing more.", "turn")
    step.change(acted=(*step.state.acted, *(who.id for who in rest)))
    if to_act(step.state):
        next_turn(step)
    else:
        turns.finish(step)


@RULES.offer
def _rest_of_group(state: State) -> Iterable[Choice]:
    if state.turn and (rest := rest_of_card(state)):
        yield Choice(label="Next card", line="next-card", key="E", detail=f"passes over {len(rest)} more")


@RULES.offer
def _end(state: State) -> Iterable[Choice]:
    """The round's last turn waits, for the pools to be split again.

    Players can count the dice that a foe has thrown, and see a minion attack, but do not know what its others are for.
    """
    who = acting(state)
    if not (who and who.side == "foes" and to_act(state)):
        return ()
    if not (who.able and who.free.total) or (who.card and state.part(Dealing).struck):
        return rounds.spent(Lull(unless=() if spent(who) else (f"{who.name}: the dice that are left",)))
    return rounds.spent(Lull(telling=True)) if spent(who) else ()


@RULES.offer
def _last_turn(state: State) -> Iterable[Choice]:
    """The key for `next` stops at the round's end, so that the pools can be split again."""
    if state.turn and not to_act(state) and any(who.style == "split" and who.able for who in fighters(state)):
        yield Choice(label="End the round", line="end", key="n", id="next")
