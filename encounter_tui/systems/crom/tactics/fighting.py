"""Whom to strike, and with how many dice to attack and defend."""

from collections.abc import Iterable, Iterator

from encounter_tui.engine.names import enquoted, quoted
from encounter_tui.engine.state import State
from encounter_tui.systems.crom import house
from encounter_tui.systems.crom.actions import contests
from encounter_tui.systems.crom.actions.contests import Contest
from encounter_tui.systems.crom.dice import stakes
from encounter_tui.systems.crom.dice.stakes import Stake
from encounter_tui.systems.crom.figures import hits
from encounter_tui.systems.crom.figures.fighters import Fighter, Source, standing
from encounter_tui.systems.crom.figures.gear import Held, answers_to
from encounter_tui.systems.crom.rounds import deck
from encounter_tui.systems.crom.rounds.splitting import has_card
from encounter_tui.systems.crom.scenario.summoning import Summoning
from encounter_tui.systems.crom.tactics import wagers
from encounter_tui.systems.crom.tactics.wagers import Party, Wager
from encounter_tui.systems.crom.terrain import ground

_FOR_ATTACK = 1.5
"""What a die is worth if it is kept for one's own turn."""
_FOR_DEFENCE, _FOR_THE_NEXT = 0.9, 0.45
"""What it is worth to keep one from attack while threatened, and from one defence for the next."""
_WORTH = 2.0
"""Of a hit on anyone but a minion."""
_MOST_BURNT, _MOST_COUNTED = 2, 9


def enemies(state: State, who: Fighter) -> list[Fighter]:
    """A summoning's victim is wanted alive."""
    rite = state.part(Summoning).rite if who.side == "foes" and not state.part(Summoning).done else None
    spared = [rite.victim] if rite and rite.victim else []
    others = (other for other in standing(state) if other.side != who.side and _at_odds(who, other))
    return [other for other in others if not (spared and answers_to(other, spared))]


def _at_odds(who: Fighter, other: Fighter) -> bool:
    if who.hunts:
        return other.side == who.hunts
    return who.wild or other.wild or other.hunts == who.side or "neutral" not in (who.side, other.side)


def shoots(who: Fighter) -> bool:
    return any(held.item.missile for held in who.items)


def _threat(state: State, who: Fighter) -> float:
    """This one's share of the dice that enemies nearby may yet attack with this round."""
    coming = (each for each in enemies(state, who) if has_card(each) and each.id not in state.acted)
    near = (each for each in coming if each.strikes or ground.beside(state, each, who.zone))
    dice = sum(each.available("combat") for each in near)
    return dice / max(1, sum(each.side == who.side and each.zone == who.zone for each in standing(state)))


def _party(state: State, contest: Contest, side: int, price: float) -> Party:
    stake, people = contest.stakes[side], contest.sides(state)
    who, other = people[side], people[1 - side]
    dice = 0 if who.helpless else stakes.most(state, stake)
    proof = hits.proof_against(other, contest.source_of(side), who)
    return Party(
        dice=dice,
        burnable=0 if who.minion else max(0, min(_MOST_BURNT, who.free.serving(stake.use), who.pool - 2)),
        banes=stakes.tried(state, stake, dice).sure - stake.sure,
        drop=stake.drop,
        deals=None if proof else contest.base_hits(state, side),
        ties=house.TIES.of(state) == ("attacker", "defender")[side],
        lasts=min(_MOST_COUNTED, hits.hits_to_fell(state, who)),
        worth=1 if who.minion else _WORTH,
        price=price,
    )


def _kept_for_attack(state: State, who: Fighter) -> float:
    return _FOR_ATTACK if has_card(who) and who.id not in state.acted else 0


def weighed(state: State, contest: Contest, least: int) -> Wager:
    """The best attack in a contest that is yet to open."""
    price = _kept_for_attack(state, contest.sides(state)[1])
    return wagers.attack(_party(state, contest, 0, 0), _party(state, contest, 1, price), least)


def defence(state: State, contest: Contest, *, more: bool) -> Wager:
    """`more` attacks are to be met in the same action."""
    attack, who = contest.stakes[0], contest.sides(state)[1]
    price = _kept_for_attack(state, who) or (_FOR_THE_NEXT if more or _threat(state, who) else 0.01)
    attacker, defender = _party(state, contest, 0, 0), _party(state, contest, 1, price)
    if contest.source == "gaze":
        return Wager(0, defender.dice, 0)
    return wagers.defence((attack.dice, attack.sure, attack.drop), attacker, defender)


def _marks(state: State, who: Fighter, others: Iterable[Fighter], source: Source) -> list[Fighter]:
    near = contests.within_reach if source == "blows" else ground.in_sight
    seen = (other for other in others if near(state, who, other) and not (other.hidden and who.hero))
    return [other for other in seen if not hits.proof_against(other, source, who)]


def strikes(state: State, who: Fighter, wanted: Iterable[Fighter] = ()) -> Iterator[str]:
    """The attack that gains most for its dice, unless they are better kept. Those `wanted` dead count double."""
    if not (free := who.available("combat")):
        return
    source: Source = "shots" if shoots(who) else "blows"
    if not (marks := _marks(state, who, enemies(state, who), source)):
        return
    if who.minion and deck.rest_of_card(state):
        yield f"{'assault' if source == 'blows' else 'volley'} {', '.join(mark.ref for mark in marks)}"
    # Foes make few and weighty attacks, since each is a question for a player.
    least, ids = free if who.minion else 1 if who.hero else 2, {each.id for each in wanted}
    options = []
    for mark in marks:
        both = contests.facing(state, Stake(who=who.id, use="combat"), Stake(who=mark.id, use="defence"), source)
        wager = weighed(state, Contest(stakes=both, source=source), least)
        options.append((wager.gain * (1 + (mark.id in ids)), wager, mark))
    gain, wager, mark = max(options, key=lambda option: (option[0], -option[2].pool))
    if source == "blows" and _last_blow(state, who, mark):
        yield f"attack {mark.ref}"
    exposed = free - wager.dice - wager.burn < _threat(state, who)
    # Foes press on even at a loss, or two wary sides would never come to blows.
    if not who.hero or gain > (_FOR_DEFENCE if exposed else 0):
        yield f"{'attack' if source == 'blows' else 'shoot'} {enquoted(mark.name)} {wager}"


def _last_blow(state: State, who: Fighter, mark: Fighter) -> Held | None:
    """A bane that would fell its mark only by being burnt."""
    for held in who.items:
        if held.item.burns and answers_to(mark, held.item.bane):
            beyond = hits.hits_to_fell(state, mark) - house.ATTACK_HITS.number(state)
            if held.free("combat") < beyond <= 2 * held.free("combat"):
                return held
    return None


def burning(state: State, contest: Contest) -> Iterator[str]:
    """For an attacker who is asked for dice. All the rest are then rolled."""
    if held := _last_blow(state, *contest.sides(state)):
        yield f"burn {held.free('combat')} of {quoted(held.name)}"


def rampage(state: State, who: Fighter) -> Iterator[str]:
    """A third of its pool at a time, keeping as much for defence while it is threatened."""
    free, share = who.available("combat"), max(2, who.pool // 3)
    if free > (share if who.busy and _threat(state, who) else 0):
        yield f"rampage {min(free, share)}"
