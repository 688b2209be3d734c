"""A seeded user who clicks, drags, types, resizes and drops files at random."""

import random
import time
from pathlib import Path

import psutil
import pygame
from driver import Driver

from game.labs import LABS

KEYS = [*"1234.[]efprnsuhcmzl?-09", "space", "escape", "return", "tab", "up", "left", "right", "down", "backspace"]
KEYS += ["page down", "page up", "home", "end", "f5"]
COMMANDS = "zyvsobf=-a"
TEXTS = ("苹果 apple", "0.5", "1e999", "{x} <b>", "😀", "a\tb\nc\td", "-3", "ppo", "x" * 500)
SIZES = ((1366, 768), (1280, 680), (900, 500), (1440, 900), (901, 880), (1430, 505), (620, 700))
SAMPLES = {
    "table.csv": "a,b,kind\n" + "".join(f"{n},{n * n % 17},{'xy'[n % 2]}\n" for n in range(40)),
    "one.csv": "a\n1\n",
    "empty.txt": "",
    "story.txt": "The cat sat on the mat, and 猫 looked at the door. " * 60,
    "game.sgf": "(;SZ[9];B[ee];W[cc];B[gc])",
    "broken.learnarium": "not one",
}


class Monkey(Driver):
    """Files are chosen in `folder`, so what it saves it may open again."""

    def __init__(self, seed, folder):
        self.rng, self.folder, self.deeds, self.slowest = random.Random(seed), folder, 0, 0.0
        super().__init__("data", seed)
        self.app.documents._choose = self._choose
        for name, text in SAMPLES.items():
            (folder / name).write_text(text, encoding="utf-8")
        self.frames()

    def _choose(self, _title, _suffixes, name, then):
        then(self.folder / name if name else self._any_file())

    def _any_file(self):
        return self.rng.choice([self.folder, *sorted(self.folder.glob("[!.]*")), *Path(__file__).parent.glob("data/*")])

    def frames(self, count=1):
        for _ in range(count):
            began = time.perf_counter()
            self.app.frame()
            self.slowest = max(self.slowest, time.perf_counter() - began)
            time.sleep(0.004)

    def _somewhere(self):
        """Every family of controls is as likely as any other, however many members it has."""
        families = {}
        for name, region in self.gui.regions.items():
            if region.box.w > 0 < region.box.h:
                families.setdefault(name.split("/")[0], []).append(name)
        name = self.rng.choice(self.rng.choice([*families.values()]))
        box = self.gui.regions[name].box
        return lambda: (box.x + self.rng.random() * box.w, box.y + self.rng.random() * box.h)

    def act(self):
        rng, spot, self.deeds = self.rng, self._somewhere(), self.deeds + 1
        deeds = {
            (lambda: self.drag(spot())): 50,
            (lambda: self.drag(spot(), spot(), spot() if rng.random() < 0.8 else (-50, 2000))): 12,
            (lambda: self.press(rng.choice(KEYS))): 14,
            (lambda: self.press(rng.choice(COMMANDS), mod=pygame.KMOD_CTRL)): 4,
            (lambda: self.post(pygame.TEXTINPUT, text=rng.choice(TEXTS))): 5,
            (
                lambda: (
                    self.mouse(pygame.MOUSEMOTION, spot()),
                    self.post(pygame.MOUSEWHEEL, precise_y=rng.uniform(-9, 9)),
                )
            ): 6,
            (lambda: setattr(self.app.window.native, "size", rng.choice(SIZES))): 1,
            (lambda: setattr(self.app.desk, "lab", rng.choice([*LABS]))): 1.5,
            (lambda: self.drop(self._any_file())): 1,
            (lambda: self.frames(25)): 5,
        }
        rng.choices([*deeds], [*deeds.values()])[0]()
        self.frames()

    @staticmethod
    def workers():
        """Python's own tracker of shared memory stays for as long as this process does."""
        children = psutil.Process().children(recursive=True)
        return [one for one in children if one.status() != psutil.STATUS_ZOMBIE and "tracker" not in str(one.cmdline())]
