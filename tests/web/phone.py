"""The page in a real headless Chromium."""

import re
import shutil
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from tests.ssh.serving import eventually

AXE = Path(__file__).parents[2] / ".axe/node_modules/axe-core/axe.min.js"
PHONE, WIDE = (390, 844), (1600, 900)
SETTLING_MS = 300
_CAUGHT_UP = """async () => {
  const [{ page }, { ask }] = await Promise.all([import("./static/state.js"), import("./static/line.js")]);
  if (!page.view || page.busy) return false;
  const { moment, story } = page.view;
  const [now, told] = await Promise.all([ask({ do: "odds", moment }), ask({ do: "story", most: 40 })]);
  return Boolean(now?.odds) && String(told?.story) === String(story);
}"""
_SPILLS = """() => [...document.querySelectorAll("body, #top, .page, #dock, .answers, .scroll")]
  .filter((each) => each.scrollWidth > each.clientWidth + 1
    || (each.id === "dock" && each.scrollHeight > each.clientHeight + 1))
  .map((each) => each.id || each.className || each.tagName)"""
_VIOLATIONS = """async (only) => (await axe.run({ resultTypes: ["violations"], preload: false, ...only })).violations
  .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))"""


@contextmanager
def chromium():
    if not (program := shutil.which("chromium")):
        pytest.skip("The page's tests need chromium, which is not installed.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver, driver.chromium.launch(executable_path=program) as browser:
        yield browser


class Phone(ExitStack):
    """On leaving, it checks that no script failed and that the page's policy had nothing to block."""

    def __init__(self, browser, link, size=PHONE, **options):
        super().__init__()
        screen = {"viewport": {"width": size[0], "height": size[1]}, "is_mobile": size != WIDE, "has_touch": True}
        self.context = self.enter_context(browser.new_context(**screen, reduced_motion="reduce", **options))
        self.context.clock.install()
        self.page, self.errors = self.context.new_page(), []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda said: "Content Security Policy" in said.text and self.errors.append(said.text))
        self.page.goto(link)
        self.ready()

    def __exit__(self, *failure):
        super().__exit__(*failure)
        assert not self.errors

    def ready(self):
        """Waits until it shows the game as it stands, and skips the moment in which new buttons take no tap."""
        eventually(lambda: self.page.evaluate(_CAUGHT_UP), self.text)
        self.context.clock.fast_forward(SETTLING_MS)
        return self

    def text(self, part="body"):
        return " ".join(self.page.locator(part).inner_text().split())

    def until(self, words, part="body"):
        eventually(lambda: words in self.text(part), lambda: f"{words!r} in {self.text(part)!r}")

    def button(self, name, part="#dock"):
        """The first whose name starts so."""
        start = re.sub(r"[\\^$.*+?()[\]{}|/]", r"\\\g<0>", name)
        return self.page.locator(part).get_by_role("button", name=re.compile(f"^{start}")).first

    def tap(self, *names, part="#dock"):
        """A click is over when it returns, which a touch need not be."""
        self.ready()
        for name in names:
            self.button(name, part).click()
            self.ready()
        return self

    def turn_to(self, tab):
        return self.tap(tab, part="#tabs")

    def punch(self, figures):
        """On the number pad."""
        for figure in figures:
            self.page.locator(".keys").get_by_text("Next die" if figure == " " else figure, exact=True).click()

    def roll(self, figures):
        if not self.ready().page.locator(".pad").count():
            self.tap("Number pad")
        self.punch(figures)
        return self.tap("Enter")

    def spills(self):
        """The parts that are wider than their place, or lie over the tabs."""
        return self.page.evaluate(_SPILLS)

    def violations(self):
        """What axe finds, in both themes."""
        if not AXE.exists():
            pytest.skip("This needs axe-core: npm install --no-save --prefix .axe axe-core")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        found = self.page.evaluate(_VIOLATIONS, {})
        self.page.emulate_media(color_scheme="dark")
        found += self.page.evaluate(_VIOLATIONS, {"runOnly": ["color-contrast"]})
        self.page.emulate_media(color_scheme="light")
        return found
