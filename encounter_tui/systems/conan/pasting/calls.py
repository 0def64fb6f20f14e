"""The group's test that a Doom spend's words call for."""

import re

from encounter_tui.engine.text import titled
from encounter_tui.systems.conan.files.recalling import READ
from encounter_tui.systems.conan.sheet.condition_names import LISTED
from encounter_tui.systems.conan.sheet.skills import SKILLS

_SKILLS = {titled(skill).casefold(): skill for skill in SKILLS}
_SKILL = "|".join(_SKILLS)
_CALL = re.compile(
    r"\b(?:every(?:one|body)?|all|each|any(?:one|body))\b(?P<who>[^.]{0,80}?)\b(?:must|makes?|takes?|tests?)\b"
    rf"[^.]{{0,40}}?(?:\bd(?P<before>[0-5])\)? (?P<skill>{_SKILL})"
    rf"|(?P<first>{_SKILL})(?: test)?(?: at)? \(?d(?P<after>[0-5]))"
    r"\b\)?(?: test)?,?(?: or (?P<stakes>[^.]*))?"
)
_NEAR = re.compile(r"\b(?:zone|close|reach|near(?:by)?)\b")
_DAMAGE = re.compile(r"(?<![\w+])([1-9][0-9]?) ?cd\b( (?:of )?mental)?")
_WEAR = re.compile(r"\b([1-9]) (fatigue|despair)\b")
_CONDITION = re.compile(
    rf"\b(?:be|become|fall|knocked|left) ({'|'.join(map(re.escape, LISTED))})\b(?! (?:for|until|[0-9]))"
)


def called_for(words: str) -> str:
    """A line of `test-each`, or nothing unless the words give a group, a skill and a difficulty."""
    if not (found := _CALL.search(words[:READ].casefold())):
        return ""
    who = "heroes near {self}" if _NEAR.search(found["who"]) else "heroes"
    line = f"test-each {who} {_SKILLS[found['skill'] or found['first']]} D{found['before'] or found['after']}"
    failure = found["stakes"] or ""
    stakes = [f"{dice}cd{' mental' * bool(mental)}" for dice, mental in _DAMAGE.findall(failure)[:1]]
    stakes += [*map(" ".join, _WEAR.findall(failure)), *_CONDITION.findall(failure)]
    return f"{line} or {' and '.join(stakes)}" if stakes else line
