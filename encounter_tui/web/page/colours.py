"""The page's colours, which are those of the bundled themes."""

from functools import cache

from encounter_tui.store import folders
from encounter_tui.store.text import toml

_THEMES = {
    "all": "light",
    "(prefers-color-scheme: dark)": "dark",
}


@cache
def stylesheet() -> str:
    """Each role is `--ROLE`, and its background `--ROLE-ground`."""
    return "".join(f"@media {when} {{ :root {{ {_variables(name)} }} }}\n" for when, name in _THEMES.items())


def _variables(theme: str) -> str:
    found = []
    for role, style in toml.read_bundled(folders.bundled("themes") / f"{theme}.toml").tables["styles"].items():
        ink, _, ground = f" {style}".partition(" on ")
        for name, words in ((role, ink), (f"{role}-ground", ground)):
            found += [f"--{name}: {word};" for word in words.split() if word.startswith("#")]
    return " ".join(found)
