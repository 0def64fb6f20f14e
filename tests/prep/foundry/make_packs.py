"""Writes the packs in this folder with a real LevelDB: `python -m tests.prep.foundry.make_packs`, given `plyvel`."""

import json
import shutil
from pathlib import Path

from tests.prep.foundry.invented import action, foe, marsh


def put(db, id, actor):
    """As Foundry does: each item under a key of its own."""
    items = {f"i{99 - at:02}": item for at, item in enumerate(actor["items"])}
    with db.write_batch() as batch:
        batch.put(f"!actors!{id}".encode(), json.dumps({**actor, "_id": id, "items": list(items)}).encode())
        for key, item in items.items():
            batch.put(f"!actors.items!{id}.{key}".encode(), json.dumps({**item, "_id": key}).encode())


def write(folder, *, compacted):
    """Either way it comes to `marsh()`, after deletions and overwrites."""
    import plyvel

    shutil.rmtree(folder, ignore_errors=True)
    with plyvel.DB(str(folder), create_if_missing=True, block_size=1024) as db:
        for at, actor in enumerate(marsh()):
            put(db, f"a{at}", {**actor, "name": "Draft", "items": [*actor["items"], action("Fear 5")]})
        # Longer than a log's 32 kB page.
        put(db, "gone", foe("Struck out", action("Saga", "mire " * 7000)))
        put(db, "late", foe("Struck out late"))
        db.delete(b"!actors!gone")
        for at, actor in enumerate(marsh()[:3]):
            put(db, f"a{at}", actor)
        if compacted:
            db.compact_range(start=b"!", stop=b"~")
        db.delete(b"!actors!late")
        for at, actor in enumerate(marsh()[3:], 3):
            put(db, f"a{at}", actor)
    for name in ("LOG", "LOCK"):
        (folder / name).unlink()


def write_adventures(folder):
    """Two that share an actor, and each have a Warden of their own."""
    import plyvel

    shutil.rmtree(folder, ignore_errors=True)
    with plyvel.DB(str(folder), create_if_missing=True) as db:
        for at, name in enumerate(("Causeway", "Sluice")):
            actors = [{**marsh()[0], "_id": "w"}, {**foe("Warden", vigor=9 + at), "_id": name, "folder": "f"}]
            adventure = {"_id": name, "name": name, "actors": actors, "folders": [{"_id": "f", "name": name}]}
            db.put(f"!adventures!{name}".encode(), json.dumps(adventure).encode())
        db.compact_range(start=b"!", stop=b"~")
    for name in ("LOG", "LOCK"):
        (folder / name).unlink()


if __name__ == "__main__":
    here = Path(__file__).parent
    write(here / "logged", compacted=False)
    write(here / "compacted", compacted=True)
    write_adventures(here / "adventures")
    (here / "marsh.json").write_text("[\n" + ",\n".join(map(json.dumps, marsh())) + "\n]\n")
