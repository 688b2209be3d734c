"""Timings against peers. Run each as `python -m benchmarks.NAME`, on an otherwise idle machine."""

import os

from game.cli import ENVIRONMENT

os.environ.update(ENVIRONMENT)
