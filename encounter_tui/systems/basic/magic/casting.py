"""The dialogue of a spell: it runs its stages, and stops wherever dice or the GM are needed."""

from itertools import takewhile

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.text import gm_only, listed
from encounter_tui.engine.views.pieces import Tick, Ticks
from encounter_tui.engine.views.questions import Choice, Question
from encounter_tui.systems.basic.combat import odds
from encounter_tui.systems.basic.combat.defences import Defence, Threat
from encounter_tui.systems.basic.dice.percentile import PASSES, Chance
from encounter_tui.systems.basic.dice.rolling import (
    CANCEL,
    ask_d100,
    ask_dice,
    ask_done,
    check_roller,
    fumble,
    has_dice,
    throw,
    total_of,
)
from encounter_tui.systems.basic.figures.characters import Character, character, everyone
from encounter_tui.systems.basic.figures.gear import Armor
from encounter_tui.systems.basic.magic.stages import DEEDS, DICE, TESTS
from encounter_tui.systems.basic.magic.work import Work


def ticks(state: State, title: str, stem: str, chosen: tuple[str, ...]) -> Ticks:
    people = (who for who in everyone(state) if not who.away)
    marks = (Tick(label=who.name, word=who.ref, detail=who.zone or who.side, ticked=who.id in chosen) for who in people)
    return Ticks(title=title, stem=stem, ticks=tuple(marks))


class Casting(Threat, tag="basic-spell"):
    work: Work
    started: bool = False
    """Dice have fallen, or something has come of it."""
    brief: bool = False
    """It was nobody's command, so it closes as soon as it is worked out."""

    @property
    def stage(self) -> str:
        return self.work.stages[0] if self.work.stages else ""

    @property
    def over(self) -> bool:
        return not self.stage

    @property
    def rolled(self) -> bool:
        return self.started or self.over

    @property
    def unparriable(self) -> str:
        return self.work.spell.name

    def concerns(self, id: str) -> bool:
        # What has begun to take effect stands, and needs its caster no longer.
        return not self.rolled and id in (self.work.caster, self.work.target)

    def defender(self, state: State) -> Character | None:
        return character(state, self.work.target) if self.stage == "dodge" else None

    def test(self, state: State) -> Chance | None:
        if self.stage == "dodging" and self.defence:
            return self.defence.chance(character(state, self.work.target))
        return TESTS[self.stage].chance(state, self.work) if self.stage in TESTS else None

    def roller(self, state: State) -> Character:
        caster, target = self.work.people(state)
        if chance := self.test(state):
            return chance.who
        return target if self.stage == "dodge" or (self.stage in DICE and DICE[self.stage].by_target) else caster

    # Asking

    def question(self, state: State) -> Question:
        work, title = self.work, self.work.heading(state)
        if chance := self.chance(state):
            return ask_d100(title, chance, self.summary)
        if dice := DICE.get(self.stage):
            return ask_dice(title, self.roller(state), dice.dice(work), dice.what, self.summary)
        if who := self.defender(state):
            return self.ask_defence(
                state, title, who, f"It does {work.spell.damage}, or {work.spell.dodged} if dodged."
            )
        if self.over:
            return ask_done(title, self.summary, state.turn or work.caster)
        told, default, choices = self._for_the_gm(state)
        return Question(title=title, lines=(gm_only(told, "The GM decides."),), default=default, choices=choices)

    def _for_the_gm(self, state: State) -> tuple[str, Choice, tuple[Choice, ...]]:
        work = self.work
        if self.stage == "evil":
            yes, no = Choice(label="Evil", line="evil yes", key="e"), Choice(label="Not evil", line="evil no")
            return f"Is {character(state, work.target)} evil? The answer is kept as a tag.", no, (yes, CANCEL)
        if self.stage == "delay":
            later = Choice(label="Not yet: play on", line="postpone", key="l")
            return (
                f"{work.spell.text} This takes {work.spell.delay}.".strip(),
                Choice(label="That time passes", line="continue"),
                (later, CANCEL),
            )
        asked = "Who nearby is evil?" if work.spell.detects_evil else "Who is in it?"
        people = [character(state, id) for id in work.chosen]
        line = " ".join(("inside", *(who.ref for who in people if not who.removed)))
        choose = Choice(label="Tick who", line=line, form=ticks(state, asked, "inside", work.chosen))
        return f"{work.spell.text} {asked} So far: {listed(people) or 'nobody'}.".strip(), choose, (CANCEL,)

    def odds(self, state: State) -> tuple[str, ...]:
        if self.stage != "damage":
            return super().odds(state)
        bare = character(state, self.work.target).but(armor=Armor())
        return odds.of_damage(DICE["damage"].dice(self.work), bare, critical=False)

    # Answering

    def advance(self, step: Step) -> None:
        if self.over:
            step.close()
        elif who := self.defender(step.state):
            self.defend_by_default(step, who)
        elif self.stage == "evil":
            self.go_on(step, self.judged(step, False))
        elif self.stage in ("delay", "inside"):
            self.go_on(step, self.work.then())
        else:
            step.may_roll_for(self.roller(step.state))
            self.roll(step, "", None)

    def roll(self, step: Step, typed: str, who: Combatant | None) -> None:
        check_roller(who, self.roller(step.state))
        if defender := self.defender(step.state):
            self.defend_and_roll(step, defender, typed)
        elif chance := self.chance(step.state):
            outcome = throw(step, chance, typed)
            passed = outcome in PASSES
            if outcome == "fumble" and self.stage == "dodging":
                step.say(fumble(chance.who, "dodge"))
            work = (
                TESTS[self.stage].decide(step, self.work, passed) if self.stage in TESTS else self._dodged(step, passed)
            )
            self.go_on(step, work)
        else:
            self.damage(step, typed)

    def damage(self, step: Step, typed: str) -> None:
        if who := self.defender(step.state):
            step.on_behalf(character(step.state, self.work.caster))
            self.defend(step, who, None)
            step.top(Casting, "").damage(step, typed)
        elif self.stage == "evil" and self.work.spell.damage:
            # To give the damage is to say that it is due.
            self.judge(step, evil=True)
            step.top(Casting, "").damage(step, typed)
        elif self.stage in DICE:
            self.go_on(step, self._thrown(step, typed))
        else:
            first = "`done` closes it." if self.over else "Answer the open question first."
            raise Refusal("no-dice-owed", f"{self.work.spell} is owed no such dice now. {first}")

    def met(self, step: Step, defence: Defence | None) -> None:
        self.go_on(step, self.work.then("dodging") if defence else self.work.then())

    def judge(self, step: Step, *, evil: bool) -> None:
        """Keeps the GM's word on the target, and goes on."""
        target = character(step.state, self.work.target)
        step.update(target, tags=target.judged(evil))
        step.say(f"{target} is {'evil' if evil else 'not evil'}.", "secret")
        self.go_on(step, self.judged(step, evil))

    def judged(self, step: Step, evil: bool) -> Work:
        if not evil:
            step.say(f"{self.work.spell} does {character(step.state, self.work.target)} no harm.")
        return self.work.then() if evil else self.work.ended()

    def _dodged(self, step: Step, passed: bool) -> Work:
        if passed:
            step.say(f"{character(step.state, self.work.target)} dodges the worst of it.")
        return self.work.but(dodged=passed).then()

    def _thrown(self, step: Step, typed: str) -> Work:
        dice = DICE[self.stage]
        total, rolled = total_of(step, self.roller(step.state), dice.dice(self.work), typed)
        if has_dice(dice.dice(self.work)):
            step.say(f"{self.work.spell}, {dice.what} {rolled}.", "dice")
        return dice.apply(step, self.work, total)

    def go_on(self, step: Step, work: Work) -> None:
        """Runs every stage that needs no answer."""
        casting = self.but(work=work, modifier=0)
        while (work := casting._unasked(step)) is not casting.work:
            casting = casting.but(work=work)
        latest = takewhile(lambda entry: entry[0] != "action", reversed(step.entries))
        news = [text for kind, text in latest if kind == "result"][::-1]
        started = self.started or step.dice_fell or bool(news)
        step.revise(casting.but(summary=tuple(dict.fromkeys((*self.summary, *news)))[-3:], started=started))
        if casting.over and self.brief:
            step.close()

    def _unasked(self, step: Step) -> Work:
        """The work after the present stage, or as it is if that must be asked."""
        stage, target = self.stage, character(step.state, self.work.target)
        if stage in DEEDS:
            return DEEDS[stage](step, self.work)
        if stage in DICE and not has_dice(DICE[stage].dice(self.work)):
            return self._thrown(step, "")
        if stage == "evil" and target.evil is not None:
            return self.judged(step, target.evil)
        return self.work.then() if stage == "dodge" and not target.able else self.work


def begin(step: Step, work: Work, *, brief: bool = False) -> None:
    casting = Casting(work=work, brief=brief, started=brief)
    step.open(casting)
    casting.go_on(step, work)


def run_unasked(step: Step, work: Work) -> Work:
    """Works through a spell with the app's dice, as far as anyone who must be asked. Returns what is left."""
    casting = Casting(work=work)
    while not casting.over:
        state, chance = step.state, casting.test(step.state)
        if (work := casting._unasked(step)) is casting.work:
            if casting.roller(state).rolls == "table" or not (
                casting.stage in DICE or (chance and chance.base is not None)
            ):
                break
            if chance:
                work = TESTS[casting.stage].decide(step, work, throw(step, chance, "") in PASSES)
            else:
                work = casting._thrown(step, "")
        casting = casting.but(work=work)
    return casting.work
