"""The frozen record from which all state and all file schemas are built."""

from typing import TYPE_CHECKING, Any, Self, dataclass_transform

import msgspec

TAGGED: dict[str, type["Record"]] = {}
"""Record classes by tag. Saves name records by these tags, so a released tag never changes."""


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(msgspec.field,))
class RecordType(msgspec.StructMeta):
    """Makes every record keyword-only, and remembers those with a tag."""

    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], **config: Any) -> Any:
        record: Any = super().__new__(cls, name, bases, namespace, kw_only=True, **config)
        if "tag" in config:
            if (taken := TAGGED.get(config["tag"])) is not None:
                raise TypeError(f'The tag "{config["tag"]}" of {name} is taken by {taken.__module__}.{taken.__name__}.')
            TAGGED[config["tag"]] = record
        return record


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(msgspec.field,))
class Record(msgspec.Struct, metaclass=RecordType, frozen=True, gc=False):
    """Plain data. Dicts inside a record are never changed in place, only replaced.

    So none can come to hold itself, and the cycle collector is spared them.
    """

    if TYPE_CHECKING:

        def but(self, **changes: Any) -> Self: ...

    else:
        # Rules call this more than anything else, and a wrapper in Python would treble its cost.
        but = msgspec.Struct.__replace__


@dataclass_transform(frozen_default=True, field_specifiers=(msgspec.field,))
class Value(msgspec.Struct, frozen=True):
    """Frozen data that is neither saved nor read from a file. A dataclass costs the first paint a millisecond.

    One is also much quicker to make than a record, whose metaclass Python 3.11 calls the slow way.
    """

    if TYPE_CHECKING:

        def but(self, **changes: Any) -> Self: ...

    else:
        but = msgspec.Struct.__replace__
