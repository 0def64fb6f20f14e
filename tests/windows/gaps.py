"""A plugin for pytest under Wine 8, which dies of a call that `shutil` can do without."""

import _winapi

del _winapi.CopyFile2
