import json

import pytest
import tomli
from click.testing import CliRunner
from jsonschema import Draft7Validator

from encounter_tui import systems
from encounter_tui.cli import encounter
from encounter_tui.prep.starter import starter
from encounter_tui.store import folders, library
from tests.playing import CASES, problems_in

BUNDLED = folders.bundled("encounters")


def schema_of(*words):
    return json.loads(CliRunner().invoke(encounter, ["schema", *words], catch_exceptions=False).stdout)


@pytest.fixture(scope="module")
def validator():
    return Draft7Validator(schema_of())


def test_it_is_a_schema():
    assert "anyOf" not in json.dumps(schema_of())
    Draft7Validator.check_schema(schema_of("crom"))


def test_every_case_starter_and_bundled_file_passes(validator):
    paths = [path for path in (*CASES.glob("*.toml"), *library.files_in(BUNDLED)) if path.parent.name != "starters"]
    files = {path: tomli.loads(path.read_text(encoding="utf-8")) for path in paths}
    files |= {name: tomli.loads(starter(systems.load(name))) for name in systems.NAMES}
    for name, tables in files.items():
        folder = getattr(name, "parent", CASES).name
        tables.setdefault("system", folder if folder in systems.NAMES else "any" if folder == "shared" else "conan")
        assert [(error.json_path, error.message[-90:]) for error in validator.iter_errors(tables)] == [], name


@pytest.mark.parametrize(
    "text",
    [
        'titel = "T"',
        'system = "chess"',
        'combatants = [{ name = "A", vigro = 3 }]',
        'combatants = [{ name = "A", vigor = 0 }]',
        'combatants = [{ name = "A", side = "ours" }]',
        'combatants = [{ name = "A", skills = { mellee = "9/1" } }]',
        'combatants = [{ name = "A", attacks = [{ damage = 3 }] }]',
        "combatants = [{ vigor = 3 }]",
        'system = "crom"\ncombatants = [{ name = "A", dice = 3, vigor = 3 }]',
        'options = { helpers = "never" }',
    ],
)
def test_it_faults_what_the_loader_faults(validator, text):
    assert problems_in(text)
    assert not validator.is_valid(tomli.loads(text))


@pytest.mark.parametrize(
    "block",
    ["{ name = 'A', vigro = 3 }", "{ name = 'A', attacks = [{ name = 'B', vigro = 3 }] }"],
)
def test_a_typo_is_named_and_not_hidden_among_alternatives(validator, block):
    (error,) = validator.iter_errors(tomli.loads(f"combatants = [{block}]"))
    assert error.validator == "additionalProperties"
    assert "'vigro'" in error.message


def test_it_gives_an_editor_choices_defaults_and_help():
    person = schema_of("conan")["definitions"]["systems.conan.blocks.PersonBlock"]["properties"]
    assert person["side"]["else"] == {"enum": ["heroes", "foes", "neutral"]}
    assert person["count"]["default"] == 1
    assert "reveal" in person["hidden"]["description"]
    assert "ranged_weapons" in person["skills"]["properties"]
