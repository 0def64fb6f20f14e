"""What Windows and other systems do differently. The two modules have the same names, and `posix` explains them.

The first paint imports this, so whatever is slow to import is imported where it is used.
"""

import sys

if sys.platform == "win32":
    from encounter_tui.machine.windows import *  # noqa: F403
else:
    from encounter_tui.machine.posix import *  # noqa: F403
