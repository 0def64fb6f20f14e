"""The dice that one side puts into a roll: committing, burning and rolling them."""

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.faces import Faces
from encounter_tui.engine.dice.typed import Callout
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.engine.text import count, faces, listed
from encounter_tui.systems.crom.dice import odds
from encounter_tui.systems.crom.figures.fighters import Fighter
from encounter_tui.systems.crom.figures.gear import Held, answers_to, dice
from encounter_tui.systems.crom.figures.splits import SHARES_FOR, Use

_CALLED = Callout(r"([0-9]{1,4}) ?t(?: *([0-9]{1,3}) ?s)?")


class Stake(Record):
    who: str
    use: Use
    magic: bool = False
    """Its dice are locked away once spent."""
    foe: str | None = None
    """Whom it is rolled against hand to hand, where a bane counts."""
    committed: bool = False
    dice: int = 0
    """To be rolled."""
    burnt: int = 0
    sure: int = 0
    """Sixes that need no roll, those of burnt dice included."""
    drop: int = 0
    cause: str = ""
    """Why the highest dice are dropped."""
    total: int | None = None
    sixes: int = 0
    shown: str = ""

    def fighter(self, state: State) -> Fighter:
        return state.get(self.who, Fighter)

    def describe(self) -> str:
        parts = (
            dice(self.dice) if self.dice or not self.sure else "",
            f"{self.burnt} burnt" if self.burnt else "",
            count(self.sure - self.burnt, "sure six", "sure sixes") if self.sure > self.burnt else "",
        )
        return listed([*filter(None, parts)]) + self.hindrance()

    def hindrance(self) -> str:
        return f", less the {self.drop} highest for {self.cause}" if self.drop else ""

    def outcomes(self) -> odds.Outcomes:
        if self.total is not None:
            return {(self.total, self.sixes): 1}
        return odds.outcomes(self.dice, self.sure, self.drop)


def kind_of(use: Use) -> str:
    return {"defence": "combat", "any": ""}.get(use, use)


def most(state: State, stake: Stake) -> int:
    """How many more dice this stake could take."""
    who = stake.fighter(state)
    return max(0, min(who.free.serving(stake.use), who.pool - 1)) if stake.magic else who.available(stake.use)


def check_free(step: Step, stake: Stake, wanted: int, burning: int = 0) -> None:
    who = stake.fighter(step.state)
    own = who.free.serving(stake.use)
    free = own if stake.magic else who.available(stake.use)
    mend = f"`set {who.ref} {SHARES_FOR[stake.use][0]} +{max(wanted - free, burning - own)}` gives more."
    if wanted > free:
        has = who.private(f"{dice(free, kind_of(stake.use))} free, not {wanted}.", "too few dice free.")
        step.refuse("dice-short", f"{who} has {has}" + f" {mend}" * step.seat.gm)
    elif burning > own:
        has = who.private(f"{dice(own, kind_of(stake.use))} of their own free, not {burning}", "too few of their own")
        step.refuse("dice-short", f"{who} has {has}, and no others can be burnt.")
    elif stake.magic and wanted >= who.pool:
        step.refuse("last-die", f"A caster must keep at least one die, and {who} has {who.private(who.pool, 'few')}.")


def burn(step: Step, stake: Stake, number: int) -> Stake:
    """Each is a six, and leaves the pool until healed."""
    who = stake.fighter(step.state)
    if number > who.pool:
        raise Refusal("dice-short", f"{who} has only {dice(who.pool)} in all.")
    free = who.free.less(number, SHARES_FOR[stake.use])
    free = free.less(free.total - (who.pool - number))
    step.update(who, free=free, burnt=who.burnt + number, busy=True, sized=True)
    return stake.but(burnt=stake.burnt + number, sure=stake.sure + number)


def burn_item(step: Step, stake: Stake, held: Held, number: int) -> Stake:
    who, share = stake.fighter(step.state), held.item.share_for(stake.use)
    if not (held.item.burns and share):
        raise Refusal("not-now", f"The {held.name} has no dice that can be burnt for this.")
    if number > held.free(stake.use):
        raise Refusal("dice-short", f"The {held.name} has {dice(held.free(stake.use))} free, not {number}.")
    left, at = getattr(held.item, share) - number, who.items.index(held)
    # A broken item still strikes this last blow, so it goes only when the action ends.
    worn = held.but(item=held.item.but(**{share: left}), broken=not left)
    step.update(who, items=(*who.items[:at], worn, *who.items[at + 1 :]), busy=True)
    return stake.but(
        burnt=stake.burnt + number, sure=stake.sure + number * (2 if _baneful(step.state, stake, held) else 1)
    )


def _baneful(state: State, stake: Stake, held: Held) -> bool:
    return stake.foe is not None and answers_to(state.combatants[stake.foe], held.item.bane)


def tried(state: State, stake: Stake, number: int) -> Stake:
    """The stake as it would be with that many dice, of which a bane's count as sixes."""
    banes = (held.free(stake.use) for held in stake.fighter(state).items if _baneful(state, stake, held))
    sure = min(number, sum(banes))
    return stake.but(committed=True, dice=number - sure, sure=stake.sure + sure)


def commit(step: Step, stake: Stake, number: int, burning: int = 0) -> Stake:
    """Takes the dice out of those that are free: an item's and a shield's first, then the pool's."""
    check_free(step, stake, number + burning, burning)
    stake = burn(step, stake, burning) if burning else stake
    made, who, owed = tried(step.state, stake, number), stake.fighter(step.state), number
    items = list(who.items)
    for at in (
        () if stake.magic else sorted(range(len(items)), key=lambda at: not _baneful(step.state, stake, items[at]))
    ):
        taken = min(owed, items[at].free(stake.use))
        items[at], owed = items[at].but(used=items[at].used + taken), owed - taken
    warding = min(owed, who.warding(stake.use)) if not stake.magic else 0
    owed -= warding
    locked = min(owed, who.pool) if stake.magic else 0
    free = who.free.less(owed, SHARES_FOR[stake.use])
    step.update(
        who,
        free=free.less(free.total - (who.pool - locked)),
        magic=who.magic + locked,
        items=tuple(items),
        shield_used=who.shield_used + warding,
        busy=who.busy or number > 0,
    )
    return made


def is_called(typed: str) -> bool:
    return bool(_CALLED.read(typed))


def rolled(step: Step, stake: Stake, typed: str) -> Stake:
    """The stake with its dice fallen: the app's, typed faces, or a total called out as `14t 1s`."""
    who = stake.fighter(step.state)
    if called := _CALLED.read(typed):
        return _called(step, stake, *called)
    fallen: Faces = step.faces(who, stake.dice, 6, typed, "burnt dice are not typed" if stake.burnt else "")
    if stake.dice == 0 and not stake.sure:
        return stake.but(total=0, shown="no dice")
    every = sorted((*fallen, *[6] * stake.sure))
    kept = every[: max(0, len(every) - stake.drop)]
    sure = f"{faces([6] * stake.sure)} {'burnt' if stake.sure == stake.burnt else 'unrolled'}" if stake.sure else ""
    dropped = f", less {faces(every[len(kept) :])} for {stake.cause}" if stake.drop else ""
    shown = " + ".join(filter(None, (faces(fallen), sure))) + f"{dropped} = {sum(kept)}" * (len(every) + stake.drop > 1)
    return stake.but(total=sum(kept), sixes=kept.count(6), shown=shown)


def _called(step: Step, stake: Stake, total: int, sixes: int) -> Stake:
    """A called total is the rolled dice alone, less any that were removed."""
    sure = max(0, stake.sure - stake.drop)
    counted = max(0, stake.dice - max(0, stake.drop - stake.sure))
    if not (sixes <= counted and counted + 5 * sixes <= total <= 5 * counted + sixes):
        hint = " Call its sixes too, as in `14t 1s`." if total > 5 * counted + sixes else ""
        raise Refusal("bad-face", f"{dice(counted)} cannot make {total} with {count(sixes, 'six', 'sixes')}.{hint}")
    step.dice_fell = True
    shown = f"called {total}" + f" + {faces([6] * sure)} unrolled = {total + 6 * sure}" * bool(sure)
    return stake.but(total=total + 6 * sure, sixes=sixes + sure, shown=shown)
