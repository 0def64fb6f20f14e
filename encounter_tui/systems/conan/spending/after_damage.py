"""What can be done to damage between its roll and its landing."""

from collections.abc import Iterable

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import Traits
from encounter_tui.engine.dice.faces import read_faces
from encounter_tui.engine.dice.sums import total
from encounter_tui.engine.dice.typed import left_to_app
from encounter_tui.engine.names import fold, match_name
from encounter_tui.engine.params import Context, Marks, Pick, Text, Who, one_of
from encounter_tui.engine.state import Combatant, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import faces as shown
from encounter_tui.engine.text import titled
from encounter_tui.systems.conan.checks import contest, paying
from encounter_tui.systems.conan.checks.contest import Contest
from encounter_tui.systems.conan.checks.standing import ALL
from encounter_tui.systems.conan.damage import blows, harm, hits
from encounter_tui.systems.conan.damage.blows import Blow
from encounter_tui.systems.conan.damage.hits import hit_of
from encounter_tui.systems.conan.figures import pools
from encounter_tui.systems.conan.figures.people import BODY, Fighter, Person
from encounter_tui.systems.conan.sheet.condition_names import RECOVERING
from encounter_tui.systems.conan.sheet.qualities import AREA, AVOIDABLE
from encounter_tui.systems.conan.sheet.weapons import CD_DAMAGE, LOCATIONS

RULES = Chapter()
OVERRULING: Traits = {"group": "Damage", "answers": True}
ANSWER: Traits = {**OVERRULING, "players": True}


def rolled_blow(step: Step) -> tuple[Contest, Blow]:
    frame = contest.current(step)
    if frame.blow is None or not frame.blow.rolled:
        raise Refusal("not-now", "That comes after `damage`.")
    return frame, frame.blow


def _victim(step: Step, blow: Blow) -> Fighter:
    target = step.state.get(blow.target, Fighter)
    step.on_behalf(target)
    return target


def rerolled(step: Step, roller: Combatant, blow: Blow, dice: str, new: str, most: int = ALL) -> tuple[Blow, str]:
    """The blow with up to `most` of its dice rolled again, by default the blanks, and the change in words."""
    if not left_to_app(new):
        step.by_hand(over_app=blow.faces is not None and not blow.typed)
    if called := blows.read_called(new):
        step.dice_fell = True
        blow, change = blow.but(called=called, faces=None), f"now {new}"
    elif blow.faces is None:
        raise Refusal("bad-face", "That damage was called out. Call the new total, like `reroll to 7d 2e`.")
    else:
        kept = list(blow.faces)
        chosen = read_faces(dice, 6) or blow.blanks[:most]
        if not chosen:
            raise Refusal("bad-face", f"None of {shown(kept)} is a blank. Name the faces to reroll.")
        if len(chosen) > most:
            step.refuse("too-many", f"That rerolls up to {most} of the damage dice, not {len(chosen)}.")
        for face in chosen:
            if face not in kept:
                raise Refusal("bad-face", f"The damage dice show {shown(blow.faces)}, with too few {face}s for that.")
            kept.remove(face)
        again = step.faces(roller, len(chosen), 6, new, "one for each that is rerolled")
        blow, change = blow.but(faces=(*kept, *again)), f"{shown(chosen)} → {shown(again)}"
    return blow, change


@RULES.command(
    "reroll",
    Text("dice", optional=True, ask=True, unsaid="All the blanks", label="the faces to reroll"),
    Text("new", after="to", optional=True),
    like=ANSWER,
)
def reroll(step: Step, dice: str = "", new: str = "") -> None:
    """Reroll damage dice for 1 Momentum: `reroll 4 1`, `reroll 4 1 to 6 5`, or with no faces all the blanks."""
    frame, blow = rolled_blow(step)
    roller = frame.damage_roller(step.state)
    if roller is None or not frame.won:
        raise Refusal("not-passed", "Only an attacker who hit can reroll damage.")
    step.on_behalf(roller)
    blow, change = rerolled(step, roller, blow, dice, new)
    step.revise(frame.but(blow=blow))
    paid = paying.pay_momentum(step, frame.actor(step.state), 1, "Reroll Damage")
    step.say(f"{roller} rerolls damage, {change}: {paid}.", "dice")


@RULES.command("cover", Text("faces", offers=one_of("none")), like=OVERRULING)
def cover(step: Step, faces: str) -> None:
    """Give the faces of the target's Cover or Morale dice, in place of the app's; or `none`."""
    frame, blow = rolled_blow(step)
    target = _victim(step, blow)
    if fold(faces) in ("none", "0"):
        step.revise(frame.but(blow=blow.but(cover=())))
        return
    owed = hits.cover_dice(step.state, blow)
    if faces.strip() == "?":
        raise Refusal("already-rolled", "The app has rolled those dice. Type their faces to overrule it.")
    typed = read_faces(faces, 6)
    if len(typed) != owed:
        step.refuse("dice-count", f"{target} has {owed} cd of {blow.words.shelter}, not {len(typed)}.")
    step.revise(frame.but(blow=blow.but(cover=typed)))


@RULES.command("reroll-cover", Text("faces", optional=True), like=ANSWER)
def reroll_cover(step: Step, faces: str = "") -> None:
    """Reroll the blanks among the Cover dice of a target who is Recovering."""
    frame, blow = rolled_blow(step)
    target = _victim(step, blow)
    if not target.condition(RECOVERING) or "reroll-cover" in blow.spends or blow.words is not BODY:
        step.refuse("not-recovering", f"{target} may reroll Cover once against each attack, and only after Recover.")
    kept = tuple(face for face in blow.cover if CD_DAMAGE[face])
    if kept == blow.cover:
        raise Refusal("bad-face", "None of the Cover dice is a blank.")
    if not left_to_app(faces):
        step.by_hand(over_app=True)
    again = step.faces(target, len(blow.cover) - len(kept), 6, faces, "one for each blank")
    step.revise(frame.but(blow=blow.but(cover=(*kept, *again), spends={**blow.spends, "reroll-cover": 1})))


@RULES.command("location", Text("face", label="the d20, or a location", offers=one_of(*LOCATIONS)), like=OVERRULING)
def location(step: Step, face: str) -> None:
    """Give the d20 for the hit location, or its name, in place of the app's."""
    frame, blow = rolled_blow(step)
    if blow.location is None:
        raise Refusal("not-now", "This damage has no location.")
    if blow.sacrifice == "armor":
        raise Refusal("too-late", "The armor there has been given up. `undo` that first.")
    rolled = step.faces("", 1, 20, face)[0] if face[0].isdigit() else LOCATIONS[match_name(face, LOCATIONS, "location")]
    step.revise(frame.but(blow=blow.but(location=rolled)))


@RULES.command("sacrifice", Pick("what", optional=True, offers=one_of("armor", "shield")), like=ANSWER)
def sacrifice(step: Step, what: str | None = None) -> None:
    """Once a scene, give up the armor at the hit location, or a shield, to cancel one Wound."""
    frame, blow = rolled_blow(step)
    target = as_kind(_victim(step, blow), Person)
    shield = next((weapon.name for weapon in target.in_hand if weapon.shield), "")
    armored = bool(target.armor_on(blow.where)) and not blow.fire
    what = what or ("armor" if armored or not shield else "shield")
    if what == "shield" and not shield:
        raise Refusal("no-sacrifice", f"{target} has no shield.")
    if blow.sacrifice == (shield if what == "shield" else "armor"):
        raise Refusal("no-change", f"{target} is giving that up already.")
    hit, stress = hit_of(step.state, blow), target.body.stress
    manner, damage = hit.manner, hit.past_soak()
    wounds = harm.harms_from(damage, stress, manner) if stress is not None else damage
    if (
        blow.words is not BODY
        or manner.non_lethal
        or manner.blinding
        or not wounds
        or (target.behind and not manner.leader)
    ):
        step.refuse("no-sacrifice", f"This blow gives {target} no Wound to cancel.")
    if what == "armor" and "beast" in target.tags:
        step.refuse("no-sacrifice", f"{target} is a beast, and cannot give up its hide.")
    if target.sacrificed:
        step.refuse("no-sacrifice", f"{target} has given up armor or a shield once this scene.")
    if what == "armor" and not armored:
        step.refuse("no-sacrifice", f"{target} has no armor on the {titled(blow.where or 'torso').lower()}.")
    step.revise(frame.but(blow=blow.but(sacrifice=shield if what == "shield" else "armor")))


@RULES.command("avoid", Pick("quality", offers=one_of(*map(str.lower, AVOIDABLE))), like=ANSWER)
def avoid(step: Step, quality: str) -> None:
    """Pay 1 Doom for each Effect, for the target to shrug off Stun or Knockdown."""
    frame, blow = rolled_blow(step)
    target, effects = as_kind(_victim(step, blow), Person), blow.effects
    if not (effects and quality.title() in hit_of(step.state, blow).edge.ratings) or quality in blow.avoided:
        raise Refusal("nothing-to-avoid", f"This blow has no {quality.title()} to avoid.")
    price = hit_of(step.state, blow).to_avoid()
    paid = pools.pay_doom(step, target, total(price), f"Avoiding {quality.title()}")
    thanks = "".join(f" ({name})" for name, _ in price[1:])
    step.say(f"{target} shrugs off the {quality.title()}: {paid}{thanks}.", "dice")
    step.revise(frame.but(blow=blow.but(avoided=(*blow.avoided, quality))))


def _close_by(context: Context) -> Iterable[Combatant]:
    frame = context.state.frame
    if not (isinstance(frame, Contest) and frame.blow):
        return ()
    target = context.state.combatants[frame.blow.target]
    hit = (target.id, *target.reach, *frame.blow.caught)
    near = (who for who in context.state.able() if who.zone == target.zone and who.id not in hit)
    return Marks(near, context.state.combatants.get(frame.blow.attacker or ""))


@RULES.command("catch", Who("who", among=_close_by), like=ANSWER)
def catch(step: Step, who: Combatant) -> None:
    """Choose whom an Area attack's Effect catches at Close range. Otherwise it is the target's allies, in order."""
    frame, blow = rolled_blow(step)
    step.on_behalf(frame.damage_roller(step.state) or who)
    if AREA not in hit_of(step.state, blow).edge.ratings or len(blow.caught) >= blow.effects:
        raise Refusal("no-area", "Only an Area attack catches others, and only one for each Effect.")
    if who.zone != step.state.combatants[blow.target].zone:
        step.refuse("out-of-range", f"{who} is not at Close range of the target.")
    step.revise(frame.but(blow=blow.but(caught=(*blow.caught, who.id))))
