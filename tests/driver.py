"""Works the real window with mouse and key events, finding controls by the names of their regions."""

import time

import pygame

from game.labs.app import App
from game.labs.data.lab import DataLab

PATIENCE = 60


class Driver:
    def __init__(self, lab="lander", seed=3):
        self.app = App(lab, seed)
        self.app.window.native.size = 1366, 768
        self.gui = self.app.window.gui
        if hasattr(self.app.lab, "run"):
            self.run = self.app.lab.run
            self.until(lambda: self.run.staged or getattr(self.run, "answer", None))
        elif isinstance(lab := self.app.lab, DataLab) and not lab.workshop:
            self.until(lambda: lab.bench.about)  # its settings push the controls below them down

    def close(self):
        self.app.close(keep=False)

    def frames(self, count=1):
        for _ in range(count):
            self.app.frame()
            time.sleep(0.005)

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        self.frames()
        while not condition():
            assert time.monotonic() < deadline, "gave up waiting"
            time.sleep(0.015)  # the workers need the processor more
            self.frames()

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))
        self.frames(2)

    def sees(self, name):
        return name in self.gui.regions

    def place(self, name, across=0.5, down=0.5):
        self.until(lambda: self.sees(name))
        box = self.gui.regions[name].box
        assert box.w > 0 < box.h, f"{name} is out of view"
        return box.x + across * (box.w - 0.01), box.y + down * (box.h - 0.01)

    def mouse(self, kind, point):
        scale = self.gui.canvas.scale
        self.post(kind, pos=(point[0] * scale, point[1] * scale), button=1)

    def drag(self, *points):
        self.mouse(pygame.MOUSEBUTTONDOWN, points[0])
        for point in points[1:]:
            self.mouse(pygame.MOUSEMOTION, point)
        self.mouse(pygame.MOUSEBUTTONUP, points[-1])

    def click(self, name, across=0.5, down=0.5):
        self.drag(self.place(name, across, down))

    def choose(self, menu, option):
        self.click(menu)
        self.until(lambda: self.sees(f"{menu}/{option}"))
        while self.gui.regions[f"{menu}/{option}"].box.h < 10:
            self.scroll(f"{menu}/scroll/area", 3)
        self.click(f"{menu}/{option}")

    def scroll(self, name, notches):
        self.mouse(pygame.MOUSEMOTION, self.place(name))
        self.post(pygame.MOUSEWHEEL, precise_y=-notches)

    def hold(self, key, mod=0):
        self.post(pygame.KEYDOWN, key=pygame.key.key_code(key), mod=mod, unicode=key if len(key) == 1 else "")

    def release(self, key):
        self.post(pygame.KEYUP, key=pygame.key.key_code(key), mod=0)

    def press(self, *keys, mod=0):
        for key in keys:
            self.hold(key, mod)
            self.release(key)

    def type_into(self, name, text):
        self.click(name)
        self.press(*text, "return")

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))

    def settle(self):
        """Wait until nothing more is coming from the workers."""
        seen = None
        while seen != (seen := (self.run.record.progress.steps, self.run.playback.current.tick, self.run.starting)):
            self.frames(25)

    @property
    def fleet(self):
        return self.run.playback.current.snapshots[0]

    @property
    def steps(self):
        return self.run.record.progress.steps

    def pixels(self):
        return pygame.surfarray.array3d(self.app.window.native.get_surface())

    def fitted(self, bench):
        """Wait until the fit is of the points as they stand, and has got as far as it is meant to."""

        def done():
            if not bench.fitted or bench.slot.asked or bench.running:
                return False
            table, job = bench.slot.answered
            return table is bench.sheet.table and job.question == bench.question() and job.probe == bench.probe

        self.until(done)
        return bench.view
