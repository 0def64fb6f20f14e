"""A blow in words, for the dialogue, `why` and the transcript."""

from encounter_tui.engine.dice.sums import itemised, total
from encounter_tui.engine.text import count, faces, gm_only, listed, titled
from encounter_tui.systems.conan.damage.hits import Hit
from encounter_tui.systems.conan.figures.bearing import proof_in
from encounter_tui.systems.conan.figures.people import BODY
from encounter_tui.systems.conan.sheet.conditions import CONDITIONS
from encounter_tui.systems.conan.sheet.describing import effects
from encounter_tui.systems.conan.sheet.modifiers import HARM_AT, ON_A_BLOW, Modifier, merged

_UNSUMMED = {"damage_dice", "qualities", "ignores", "harm", "spend_costs", "full_secondary"}


def told(hit: Hit) -> str:
    """The dice and the sum, as the transcript has them."""
    blow, shown, effects, damage = hit.blow, hit.shown, hit.effects, hit.damage()
    dice = f"Damage {faces(blow.faces)} = {shown}" if blow.faces else f"Damage {shown}"
    shows = f" with {count(effects, 'Effect')}" if effects else ""
    added = "".join(f", {number:+} {name}" for name, number in damage[1:])
    return f"{dice}{shows}{added}{met(hit, total(damage))}"


def counted(hit: Hit, *, gm: bool = True) -> list[str]:
    """The abilities and rulings that bear on it, which its sums do not name already."""
    blow, target = hit.blow, hit.target
    sheltering = {blow.words.shelter.lower()} if hit.soak_dice else set()
    keys = _UNSUMMED | sheltering | ({"harm_at"} if blow.words is BODY and hit.manner.harm_at != HARM_AT else set())
    keys |= set() if blow.rolled else {"damage", "soak", "armor" if blow.words is BODY else "courage"}
    named = [f"{row.name} ({said})" for row in merged(blow.rows) if (said := effects(row, keys & ON_A_BLOW))]
    qualities = [*blow.weapon.qualities, *(name for row in blow.rows for name, _ in row.ratings)]
    for row in merged(hit.wards):
        barred = [name for name in qualities if proof_in((row,), name)] + ["mental damage"] * (hit.proof == row.name)
        said = ", ".join(filter(None, (effects(row, keys), f"immune to {listed(barred)}" if barred else "")))
        if said and row.name.casefold() not in CONDITIONS:
            words = row.name + target.private(f" ({said})")
            named += [words] if target.hero or gm or _has_told(hit, row, keys, barred) else []
    return named


def _has_told(hit: Hit, row: Modifier, keys: set[str], barred: list[str]) -> bool:
    """Players learn of a foe's ability once it has made a difference to a blow."""
    if not hit.blow.rolled or barred or row.given & keys != {"harm_at"}:
        return hit.blow.rolled
    return (hit.past_soak() >= HARM_AT) != (hit.past_soak() >= hit.manner.harm_at)


def _sentence(named: list[str]) -> str:
    return f" With {listed(named)}." if named else ""


def met(hit: Hit, damage: int) -> str:
    """The end of a sentence about damage: where it lands, and what stops it."""
    blow, soaked, shelter = hit.blow, hit.soak(), hit.blow.words.shelter
    where = f", to the {titled(blow.where).lower()}." if blow.where else "."
    layers = [
        f"{name} {number}" + (f" (dice {faces(blow.cover)})" if name == shelter else "")
        for name, number in soaked
        if number > 0 or name == shelter
    ]
    ignored = [f"{-number} for {name}" for name, number in soaked if number < 0]
    less = f", less {listed(ignored)}," if ignored else ""
    left = hit.past_soak(damage)
    intense = ", with 1 for Intense" * bool(left and hit.sting)
    sum_ = f" {listed(layers)}{less} {'leaves' if len(layers) == 1 else 'leave'} {left}{intense}."
    every, known = _sentence(counted(hit)), _sentence(counted(hit, gm=False))
    named = every if every == known else gm_only(every, known)
    return where + (hit.target.private(sum_) if layers and not hit.proof else "") + named


def explained(hit: Hit) -> tuple[str, ...]:
    damage, soaked = hit.damage(), hit.soak()
    named = counted(hit)
    return (
        *([f"Combat dice {total(hit.dice)}: {itemised(hit.dice)}.{_sentence(named)}"] if named else []),
        f"Damage {total(damage)}: {itemised(damage)}.",
        f"Soak {total(soaked)}, never below 0: {itemised(soaked) or 'none'}.",
        f"One Harm for {hit.manner.harm_at} or more after soak, and one for reaching 0 stress or taking damage there.",
    )
