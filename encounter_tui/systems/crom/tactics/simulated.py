"""The tactics as the game and a simulation use them."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial

from encounter_tui.engine import turns
from encounter_tui.engine.core.no_gm.chair import no_gm
from encounter_tui.engine.play import run_line
from encounter_tui.engine.preparing.tactics import Attacks, Measure, Sides, Used, Winner, app_rolled
from encounter_tui.engine.state import Combatant, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.procedures import orders
from encounter_tui.procedures.campaigns import victor
from encounter_tui.procedures.tactics.playing import LineTactics
from encounter_tui.systems.crom import house
from encounter_tui.systems.crom.actions.contests import Contest
from encounter_tui.systems.crom.actions.groups import Assault
from encounter_tui.systems.crom.dice.throws import Throw
from encounter_tui.systems.crom.figures.fighters import Fighter, fighters, fighting_heroes, standing
from encounter_tui.systems.crom.rounds import deck, splitting
from encounter_tui.systems.crom.scenario.aims import Aim, Aims
from encounter_tui.systems.crom.tactics import advice, fighting, planning, pointing

DICE_LOST = Measure(key="dice_lost", title="Dice lost", unit="dice lost")
"""By the heroes, and not got back by the end."""


def _played(who: Combatant, sides: Sides) -> bool:
    return who.side in sides or ("foes" in sides and who.hostile)


def _goal(state: State) -> list[Aim]:
    return [aim for aim in state.part(Aims).aims if aim.by == "heroes"]


def _point(step: Step, *sentences: str) -> None:
    if sentences:
        step.say(" ".join(sentences), "note" if no_gm(step.state) else "secret")


class PlainTactics(LineTactics):
    measures = (DICE_LOST,)

    def deeds(self, step: Step, who: Combatant) -> Iterable[str]:
        fighter = as_kind(who, Fighter)
        acts = fighter.able and not fighter.helpless and (fighter.hero or fighter.hostile)
        return planning.deeds(step.state, fighter) if acts else ()

    def answers(self, step: Step, sides: Sides) -> Iterator[str]:
        state, frame = step.state, step.state.frame
        if not isinstance(frame, Contest | Assault) or (at := frame.asked) is None:
            return
        who = frame.stakes[at].fighter(state)
        if not _played(who, sides):
            if at and orders.of(state, who) and (default := state.question().default):
                yield default.line
        elif isinstance(frame, Assault):
            yield f"defend {fighting.defence(state, frame.contest_at(at), more=True)}"
        elif at:
            yield f"defend {fighting.defence(state, frame, more=False)}"
        else:
            yield from fighting.burning(state, frame)

    def advice(self, state: State, heroes: Collection[str]) -> Iterable[str]:
        return advice.lines(state, heroes)

    def rest_gives(self, state: State) -> int:
        return advice.rest_gives(state)

    def would_rest(self, state: State) -> bool:
        return advice.would_rest(state)

    def play_on(self, step: Step, *, passing: bool) -> bool:
        before, said = step.state, len(step.entries)
        over = super().play_on(step, passing=passing)
        pointed = any(pointing.IN_DOUBT in entry[1] for entry in step.entries[said:])
        if house.MINIATURES.of(before) and not (before.stack or pointed):
            _point(step, *pointing.moves(before))
        return over

    def deed_begun(self, step: Step) -> None:
        if house.MINIATURES.of(step.state) and step.state.stack:
            _point(step, *(list(pointing.moves(step.state)) or ["No figure moves."]), pointing.IN_DOUBT)

    def theirs(self, state: State) -> bool:
        if not isinstance(frame := state.frame, Throw):
            return True
        return not frame.stakes[frame.asked or 0].fighter(state).hostile

    def make_way(self, step: Step) -> bool:
        """It stops at the round's end, so that the heroes can split their pools."""
        before = step.state.round
        turns.finish(step)
        return step.state.round == before and super().make_way(step)

    def foe_next(self, step: Step) -> bool:
        """Nobody knows until the card is drawn."""
        return bool(deck.to_act(step.state))

    def begin_next(self, step: Step, sides: Sides) -> None:
        if not step.state.acted:
            self.prepare(step, sides)
        deck.next_turn(step)

    def prepare(self, step: Step, sides: Sides) -> None:
        """Splits the pools of those sides that are not yet split, and bids."""
        for who in splitting.splitters(step.state):
            if _played(who, sides) and not who.chosen:
                step.attempt(partial(run_line, line=planning.split(step.state, who)))
        for who in standing(step.state):
            for line in planning.bids(step.state, who) if _played(who, sides) and who.rolls == "app" else ():
                if not step.attempt(partial(run_line, line=line)):
                    step.finish()

    def staged(self, scene: State) -> State:
        """The foes of a scene with a goal may be yet to come."""
        if _goal(scene) and any(who.hero for who in scene.able()):
            return app_rolled(scene)
        return super().staged(scene)

    def winner(self, state: State) -> Winner | None:
        goal, able = _goal(state), state.able()
        if won := victor(state):
            return won
        hostile = any(who.hostile for who in able)
        if not any(who.hero for who in able):
            return "foes" if hostile or goal else "nobody"
        unarmed = hostile and not fighting_heroes(state)
        if unarmed or any(aim.failed(state) for aim in goal):
            return "foes"
        return "heroes" if (all(aim.met(state) for aim in goal) if goal else not hostile) else None

    def measured(self, scene: State, end: State) -> dict[str, int]:
        before = {who.id: who.missing for who in fighters(scene)}
        lost = (max(0, who.missing - before.get(who.id, 0)) for who in fighters(end) if who.hero)
        return {DICE_LOST.key: sum(lost)}

    def unused(self, scene: State, attacks: Attacks, used: Used) -> list[str]:
        return [f"{who.name}, who is neutral" for who in standing(scene) if not (who.hero or who.hostile)]
