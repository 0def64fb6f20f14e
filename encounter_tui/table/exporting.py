"""A game's transcript, chosen and rendered for export."""

from encounter_tui.engine.edges.seats import Seat
from encounter_tui.engine.system import System
from encounter_tui.store.exports import chat as chats
from encounter_tui.store.exports import markdown
from encounter_tui.store.save import Entry, Save
from encounter_tui.table import sessions, talk
from encounter_tui.table.telling import ending, told


def exported(
    save: Save,
    system: System,
    *,
    gm: bool,
    reader: Seat | None = None,
    brief: bool = False,
    session: str | None = None,
    chat: bool = False,
) -> str:
    """It holds the whispers of `reader`, unless it is for a chat. `session` is a number, or `last`."""
    if chat:
        first, *rest = every = pieces(save, system, gm=gm, brief=brief, session=session)
        marked = (f"\n\n--- {number} of {len(every)} ---\n\n{piece}" for number, piece in enumerate(rest, 2))
        return f"{first}{''.join(marked)}\n"
    entries, title = _chosen(save, system, gm=gm, reader=reader, brief=brief, name=session)
    return markdown.render(entries, brief=brief, title=title)


def pieces(save: Save, system: System, *, gm: bool, brief: bool = False, session: str | None = None) -> list[str]:
    """Messages for a chat. They are to be posted, so they hold nobody's whispers."""
    entries, title = _chosen(save, system, gm=gm, reader=None, brief=brief, name=session)
    return [piece.strip("\n") for piece in chats.pieces(entries, brief=brief, title=title)]


def _chosen(
    save: Save, system: System, *, gm: bool, reader: Seat | None, brief: bool, name: str | None
) -> tuple[list[Entry], str]:
    """The entries and their title."""
    entries = told(save, system, gm=gm, brief=brief)
    if name is None:
        return [*talk.woven(save, entries, reader), *ending(system, save.state_of(save.plain), gm=gm)], ""
    every = sessions.of(save)
    session = sessions.named(every, name)
    lead, own = sessions.evening(entries, session)
    own = talk.woven(save, own, reader, in_session=lambda number: sessions.holding(every, number) == session)
    game = next((entry.text for entry in entries if entry.kind == "scene"), "Transcript")
    title = f"{game}, session {session.number}" + (f" ({session.day})" if session.day else "")
    return [*lead, *own, *ending(system, save.state_of(save.plain_at(session.last)), gm=gm)], title
