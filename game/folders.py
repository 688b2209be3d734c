"""Where the app keeps its own files."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    return Path(os.environ.get("LEARNARIUM_HOME") or platformdirs.user_data_dir("Learnarium", appauthor=False))
