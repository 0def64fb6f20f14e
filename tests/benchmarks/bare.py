"""The yardstick for the screen: the least Textual app that takes a key."""

from textual.app import App
from textual.widgets import Input, Static


class Bare(App):
    def compose(self):
        yield Static("Transcript")
        line = Input()
        line.cursor_blink = False  # so that every paint is a key's
        yield line


if __name__ == "__main__":
    Bare().run()
