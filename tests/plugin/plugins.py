"""Where the build left the plug-ins."""

import os
from pathlib import Path


def plugin(name):
    return Path(os.environ["PLUGINS"]).resolve() / f"lib{name}.so"
