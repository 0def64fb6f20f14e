"""Taking an ability: paying for it, and bringing its row to bear where it belongs."""

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.faces import read_faces
from encounter_tui.engine.dice.sums import total
from encounter_tui.engine.dice.typed import left_to_app
from encounter_tui.engine.names import match_name
from encounter_tui.engine.state import Combatant, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.text import count, faces
from encounter_tui.systems.conan.actions import attacking, attacks, reactions
from encounter_tui.systems.conan.checks import choosing, contest, offering, paying, reacting
from encounter_tui.systems.conan.checks.contest import Contest
from encounter_tui.systems.conan.checks.offering import Use
from encounter_tui.systems.conan.damage import blows, deeds, hits
from encounter_tui.systems.conan.dice.terms import eased, terms_of
from encounter_tui.systems.conan.dice.typed import read_call
from encounter_tui.systems.conan.figures import bearing, budget, openings, pools
from encounter_tui.systems.conan.figures.bearing import Occasion
from encounter_tui.systems.conan.figures.people import Fighter, Person
from encounter_tui.systems.conan.sheet import costs, describing
from encounter_tui.systems.conan.sheet.modifiers import ON_A_TEST
from encounter_tui.systems.conan.spending import after_damage


def take(step: Step, use: Use, terms: str = "", new: str = "", target: Combatant | None = None) -> None:
    """`terms` are the faces to reroll and `new` their new ones; or `terms` is the weapon of a free attack."""
    step.on_behalf(use.bearer)
    if not step.system.may_act(step.state, use.bearer) and use.place != "hit":
        step.refuse("unable", f"{use.bearer} is out of the fight.")
    row = use.row
    if (terms and not (row.reroll or row.reroll_damage or row.then)) or (new and not (row.reroll or row.reroll_damage)):
        raise Refusal("extra-argument", f'{use.name} rerolls nothing, so "{terms or new}" has no place here.')
    if use.place == "opening":
        _from_an_opening(step, use, terms)
    elif use.place == "turn":
        _in_a_turn(step, use, terms, target)
    else:
        _in_an_action(step, use, terms, new)


def _announce(step: Step, use: Use, paid: str, change: str = "", *, at: int | None = None) -> None:
    row, whom = use.row, "" if use.served.id == use.bearer.id else f" for {use.served}"
    does = change or describing.effects(row.but(do=()))
    said = f"{use.bearer} uses {use.name}{whom}{f' ({does})' if does else ''}{f': {paid}' if paid else ''}."
    step.tell(lambda: said, "action", at=at)
    if row.text:
        step.say(row.text, "note" if use.bearer.hero else "secret")


def _pay(step: Step, use: Use) -> str:
    return paying.pay(step, use.bearer, use.ability.name, use.row.cost, use.row.uses)


# Outside a roll


def _strike(step: Step, use: Use, target: Combatant, weapon: str) -> None:
    who = as_kind(step.fresh(use.served), Person)
    melee = next((each.name for each in who.in_hand if each.kind == "melee"), None)
    name = (
        match_name(weapon.removeprefix("with ").strip('"'), (each.name for each in who.attacks), "weapon")
        if weapon
        else melee
    )
    attacks.start(step, who, step.state.get(target.id, Fighter), attacks.weapon_named(who, name), action=False)


def _from_an_opening(step: Step, use: Use, weapon: str) -> None:
    opening, row = use.opening, use.row
    assert opening
    other = step.state.combatants[opening.other] if opening.other else None
    if row.then and other is None:
        raise Refusal("bad-target", f"{use.name} has nobody to strike back at.")
    _announce(step, use, "" if opening.paid else _pay(step, use))
    if not opening.paid:
        deeds.carry_out(step, row, use.served, other)
    if row.fatigue < 0 and opening.vigor >= opening.times:
        # The Fatigue was never suffered, so the Vigor that it took is there still.
        who = as_kind(step.fresh(use.served), Person)
        step.update(who, body=who.body.but(stress=min(who.body.maximum or 0, (who.body.stress or 0) - row.fatigue)))
    openings.drop(step, opening)
    if row.repeatable and opening.times > 1:
        openings.add(step, opening.but(times=opening.times - 1, vigor=min(opening.vigor, opening.times - 1)))
    if row.then and other:
        _strike(step, use, other, weapon or opening.weapon)


def _in_a_turn(step: Step, use: Use, weapon: str, target: Combatant | None) -> None:
    who, row = use.bearer, use.row
    if target is None and choosing.needs_target(row, use):
        raise Refusal("missing-argument", f"{use.name} needs a target: add `on WHO`.")
    if use.ability.attack and row.with_ and target:
        weapon = match_name(row.with_[0], (each.name for each in who.attacks), "weapon")
        if who.id != step.state.turn:
            raise Refusal("no-action", f"{use.name} takes a Standard action, and it is not {who}'s own turn.")
        attacking.attack(step, as_kind(target, Fighter), weapon)
        return
    if target and not bearing.fits(step.state, row.but(with_=()), who, Occasion(moments=("turn",), other=target.id)):
        step.refuse("bad-target", f"{use.name} is only for use {describing.occasion(row)}.")
    if not row.repeatable and not set(costs.ACTIONS) & set(dict(costs.prices(row.cost))):
        budget.free(step, who, f"use {use.name}")
    at = len(step.entries)
    _announce(step, use, _pay(step, use), f"on {target}" if target else "", at=at)
    allies = (
        each for each in step.state.able() if isinstance(each, Person) and bearing.serves(step.state, who, row, each)
    )
    for served in list(allies) if row.allies else [who]:
        deeds.carry_out(step, row, served, target)
    if row.then and target:
        _strike(step, use, target, weapon)


# In an open action


def _in_an_action(step: Step, use: Use, terms: str, new: str) -> None:
    frame, row, at = contest.current(step), use.row, len(step.entries)
    if offering.used_up(frame, use):
        often = "once" if not row.repeatable else f"{row.repeatable} times"
        step.refuse("used-up", f"{use.ability.name} may be used {often} on a test or a blow.")
    if why_not := offering.untimely(frame, use):
        if row.reroll or row.reroll_damage or row.dice or row.instead or row.damage_dice:
            raise Refusal("not-now", f"{use.name} {why_not}.")
        step.refuse("not-now", f"{use.name} {why_not}.")
    _check_room(step, frame, use)
    paid = _pay(step, use)
    frame = contest.current(step).but(used=(*frame.used, use.key))
    change = ""
    if row.reroll and not terms and (hand := offering.called_hand(frame, use)) is not None:
        frame, change = _called_again(step, frame, use, hand, new)
    elif row.reroll:
        frame, change = _rerolled(step, frame, use, terms, new)
    elif row.reroll_damage and frame.blow:
        if frame.blow.called and not blows.read_called(new):
            raise Refusal("bad-face", f"That damage was called out. Call the new total, like `{use.stem} to 7d 2e`.")
        blow, change = after_damage.rerolled(step, use.bearer, frame.blow, terms, new, row.reroll_damage)
        frame = frame.but(blow=blow)
    _announce(step, use, paid, change, at=at)
    if use.place == "defence":
        defence = frame.defending(step.state)
        assert isinstance(frame, attacks.Attack) and defence
        defence = defence.with_row(row)
        reactions.oppose(step, frame, defence, "Defends", reacting.discounts(step.state, defence))
        return
    frame = _borne(step, frame, use)
    if row.given & ON_A_TEST:
        contest.judge_again(step, frame, tell=bool(row.given & ON_A_TEST - {"reaction_cost", "both_stresses"}))
    else:
        step.revise(frame)


def _check_room(step: Step, frame: Contest, use: Use) -> None:
    """Nobody pays for dice that the cap would throw away, nor gives up dice that are not there."""
    row = use.row
    if row.dice > 0 and use.place == "effort":
        effort = frame.efforts[use.at]
        if terms_of(step.state, effort).room <= 0:
            step.refuse("dice-cap", "This test has its 3 bonus d20 already.")
        if paying.is_volley(row) and "Volley" in dict(effort.bonus):
            step.refuse("no-volley", f"{use.name} is in place of a Volley, and this attack has one.")
    if row.damage_dice < 0 and use.place == "effort":
        blow = frame.blow or frame.but(winner=0).blow_owed(step.state)
        if blow and blow.weapon.damage is not None and total(hits.hit_of(step.state, blow).dice) < -row.damage_dice:
            step.refuse("no-change", "The blow has no damage dice left to give up.")


def _borne(step: Step, frame: Contest, use: Use) -> Contest:
    row, before = use.row, frame.blow
    if use.place == "helping":
        effort = frame.efforts[use.at]
        more = (hand.but(dice=max(0, hand.dice + row.dice * (hand.who == use.served.id))) for hand in effort.helpers)
        return frame if row.reroll else frame.with_effort(use.at, effort.but(helpers=tuple(more)))
    if use.place == "effort":
        frame = _repriced(step, frame.with_row(use.at, row), use.at)
    elif use.place == "hit":
        frame = frame.with_ward(row)
    else:
        attack = frame.efforts[0]
        frame = frame.with_effort(0, attack.but(opposed=(*attack.opposed, row)))
        frame = frame.but(blow=before and before.but(wards=(*before.wards, row)))
    if use.place != "hit" and (effort := frame.efforts[use.at]).fixed:
        frame = frame.with_effort(use.at, effort.but(reasons=eased(effort.reasons, (row,))))
    return frame.but(blow=hits.resheltered(step, before, frame.blow)) if before and frame.blow else frame


def _repriced(step: Step, frame: Contest, at: int) -> Contest:
    """A reaction that has been paid for is settled anew, if an ability now changes its price."""
    effort = frame.efforts[at]
    if effort.paid is None:
        return frame
    who = step.state.combatants[effort.who]
    cost = reacting.reaction_cost(max(0, who.reactions - 1), reacting.discounts(step.state, effort))
    if cost > effort.paid:
        step.say(f"The reaction costs {cost}: {pools.pay_doom(step, who, cost - effort.paid, 'That')}.", "dice")
    elif cost < effort.paid:
        back = pools.move(step, "doom", cost - effort.paid if who.hero else effort.paid - cost)
        step.say(f"The reaction costs {cost}: {back}.", "dice")
    return frame.with_effort(at, effort.but(paid=cost))


def _chosen(step: Step, frame: Contest, use: Use, typed: str) -> list[tuple[int, int]]:
    """The d20s to reroll, each as its hand's place and its face."""
    failed, row, hands = offering.failed_faces(frame, use), use.row, frame.efforts[use.at].hands
    if not typed:
        if not failed:
            raise Refusal("bad-face", "No d20 has failed. Name the face to reroll.")
        return failed
    lying = [(at, face) for at in offering.hands_of(frame, use) for face in hands[at].faces or ()]
    lying.sort(key=lambda each: each not in failed)
    chosen = []
    for face in read_faces(typed, 20):
        if (die := next((each for each in lying if each[1] == face), None)) is None:
            raise Refusal("bad-face", f"No d20 that {use.name} can reroll shows {face}.")
        if row.reroll == "failed" and die not in failed:
            step.refuse("bad-face", f"{use.name} rerolls only d20s that failed, and the {face} scored.")
        lying.remove(die)
        chosen.append(die)
    if row.reroll != "failed" and len(chosen) > int(row.reroll):
        step.refuse("too-many", f"{use.name} rerolls {count(int(row.reroll), 'd20')}, not {len(chosen)}.")
    return chosen


def _called_again(step: Step, frame: Contest, use: Use, at: int, new: str) -> tuple[Contest, str]:
    if (called := read_call(new)) is None:
        raise Refusal("bad-face", f"That result was called out. Call the new one, like `{use.stem} to 2s`.")
    step.by_hand()
    step.dice_fell = True
    hands = list(frame.efforts[use.at].hands)
    hands[at] = hands[at].but(called=called)
    return frame.with_effort(use.at, frame.efforts[use.at].with_hands(hands)), f"now {new}"


def _rerolled(step: Step, frame: Contest, use: Use, typed: str, new: str) -> tuple[Contest, str]:
    chosen, effort = _chosen(step, frame, use, typed), frame.efforts[use.at]
    if not left_to_app(new):
        step.by_hand(over_app=not all(effort.hands[at].typed for at, _ in chosen))
    again = step.faces(use.served, len(chosen), 20, new, "one for each that is rerolled")
    hands = list(effort.hands)
    for at in {at for at, _ in chosen}:
        lying = list(hands[at].faces or ())
        places = []
        for (hand, old), face in zip(chosen, again, strict=True):
            if hand == at:
                places.append((lying.index(old), face))
                lying[places[-1][0]] = 0
        for place, face in places:
            lying[place] = face
        hands[at] = hands[at].but(faces=tuple(lying))
    change = use.served.private(f"{faces(face for _, face in chosen)} → {faces(again)}", "a reroll")
    return frame.with_effort(use.at, effort.with_hands(hands)), change
