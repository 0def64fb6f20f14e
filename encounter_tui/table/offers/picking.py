"""From a line that has been begun to its next pick list, on any screen."""

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.guide import Guide, Prompt
from encounter_tui.engine.views.pieces import Share, Split
from encounter_tui.engine.views.questions import Choice

Trail = tuple[str, ...]
"""What has been picked so far."""
ONLY_FRIENDS = "No enemy is on this list."


def is_ruling(choice: Choice) -> bool:
    """A ruling's lists are all shown, even one that has a single answer."""
    return choice.group == "Rulings"


def lead(guide: Guide, line: str, trail: Trail, *, ruling: bool) -> tuple[Prompt | Choice, Trail]:
    """The list to show, titled with the trail; or the choice to take, where there is nothing to ask."""
    from encounter_tui.table.offers.listing import listing  # not needed for the first paint

    prompt = listing(guide, line)
    if prompt is None:
        return Choice(label="", line=line), trail
    if prompt.needless and not ruling:
        return prompt.choices[0], (*trail, prompt.choices[0].label)
    if not (prompt.choices or prompt.stem):
        raise Refusal("not-now", f"{prompt.title}: there is nothing to choose from.")
    command, colon, asked = prompt.title.partition(": ")
    steps = trail if trail[:1] == (command,) else (command, *trail)
    return prompt.but(title=" › ".join(steps) + colon + asked), trail


def own_shares(guide: Guide, split: Split) -> tuple[Share, ...]:
    """The rows that this seat may fill in."""
    seat, seen = guide.seat, guide.seen
    return tuple(row for row in split.rows if seat.gm or (row.who and seat.speaks_for(seen, seen.combatants[row.who])))
