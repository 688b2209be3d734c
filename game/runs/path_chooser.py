"""The system's file dialog. It has a process of its own, because it blocks and Tk cannot share one with SDL."""

import tkinter
from multiprocessing.connection import Connection
from tkinter import filedialog

from game.runs.messages import ChoosePath


class PathChooser:
    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe

    def serve(self) -> None:
        ask: ChoosePath = self._pipe.recv()
        root = tkinter.Tk()
        root.withdraw()
        root.attributes("-topmost", True)
        # Tk's own dialog, used on Linux, lists dot files unless this is set after its code has loaded.
        root.eval("catch {auto_load ::tk::dialog::file::; set ::tk::dialog::file::showHiddenVar 0}")
        kinds = [("Learnarium", ask.suffixes)]
        if not ask.suffixes:
            path = filedialog.askdirectory(title=ask.title, initialdir=ask.folder, mustexist=True)
        elif ask.save_as:
            path = filedialog.asksaveasfilename(
                title=ask.title,
                filetypes=kinds,
                initialdir=ask.folder,
                initialfile=ask.save_as,
                defaultextension=ask.suffixes[0],
            )
        else:
            path = filedialog.askopenfilename(title=ask.title, filetypes=kinds, initialdir=ask.folder)
        self._pipe.send(path or None)
