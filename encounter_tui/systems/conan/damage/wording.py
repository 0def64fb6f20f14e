"""A blow in words, for the dialogue, `why` and the transcript."""

from encounter_tui.engine.dice.sums import itemised, total
from encounter_tui.engine.text import count, faces, listed, titled
from encounter_tui.systems.conan.damage.hits import Hit


def told(hit: Hit) -> str:
    """The dice and the sum, as the transcript has them."""
    blow, (shown, effects), damage = hit.blow, hit.shown(), hit.damage()
    dice = f"Damage {faces(blow.faces)} = {shown}" if blow.faces else f"Damage {shown}"
    shows = f" with {count(effects, 'Effect')}" if effects else ""
    added = "".join(f", {number:+} {name}" for name, number in damage[1:])
    return f"{dice}{shows}{added}{met(hit, total(damage))}"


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
    return where + (hit.target.private(sum_) if layers else "")


def explained(hit: Hit) -> tuple[str, ...]:
    damage, soaked = hit.damage(), hit.soak()
    return (
        f"Damage {total(damage)}: {itemised(damage)}.",
        f"Soak {total(soaked)}, never below 0: {itemised(soaked) or 'none'}.",
        f"One Harm for {hit.manner.harm_at} or more after soak, and one for reaching 0 stress or taking damage there.",
    )
