"""What a step announces to conditions, timers, morale and triggers."""

from encounter_tui.engine.base.records import Value
from encounter_tui.engine.state import Combatant


class Event(Value, gc=False):
    pass


class SceneOpened(Event):
    pass


class SceneEnded(Event):
    pass


class RoundStarted(Event):
    pass


class RoundEnded(Event):
    pass


class Cancelled(Event):
    """An action was refunded. A system pulls its numbers back into range here."""


class Personal(Event):
    who: Combatant


class TurnStarted(Personal):
    pass


class TurnEnded(Personal):
    pass


class Arrived(Personal):
    """Joined a scene that was already open."""


class Left(Personal):
    """Was removed from the scene, or stepped out of it."""


class Returned(Personal):
    """Is back, after stepping out."""


class Placed(Personal):
    """Was put somewhere by a ruling: by someone, or else just in a zone."""

    near: Combatant | None = None


class Revealed(Personal):
    pass


class Renamed(Personal):
    old: str


class Entered(Personal):
    """Came into the zone where they now are."""


class Parted(Personal):
    """Is no longer in Reach of someone, whichever of them went."""


class Relieved(Personal):
    """A condition has been lifted, or has run out."""

    condition: str


class Afflicted(Personal):
    """Gained a condition that they did not have."""

    condition: str


class Hurt(Personal):
    """Lost `amount` of whatever stands for hit points."""

    amount: int
    left: int | None
    maximum: int | None


class MemberFell(Personal):
    """A combatant that stands for several lost one of them."""

    left: int
    of: int


class Fell(Personal):
    pass


class Attacked(Personal):
    """An attack of theirs has been decided. A simulation counts these."""

    weapon: str
    hit: bool


class Happened(Event):
    """Anything else that a trigger may wait for, such as `timer-ends`, with the thing's name."""

    what: str
    subject: str = ""
