"""The scenes around a fight that use Conan's tests."""

from encounter_tui.engine.system import Chapter

SCENES: tuple[Chapter, ...] = ()
