"""The words above the map: what this is, what is wrong with it, and how it stands against its book."""

from msgspec.structs import replace

from game.labs.classroom.seeds import Seeds
from game.runs import marks
from game.runs.agents import AGENTS
from game.runs.client import RunClient
from game.runs.messages import Frame
from game.runs.presets import Preset, presets
from game.ui import numbers
from game.ui.canvas import SMALL
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from learners.wording import N_


def draw_story(gui: Gui, rest: Box, run: RunClient, frame: Frame, preset: Preset | None, seeds: Seeds) -> None:
    canvas, colours, sheet = gui.canvas, gui.colours, frame.sheet
    heading, episode = rest.cut_top(22), frame.snapshots[0]
    status = _("step {step}, score {score}").format(step=episode.age, score=numbers.plain(episode.score, ".1f"))
    heading.cut_right(canvas.text(status, heading, colours.muted, SMALL, "right"), 10)
    if preset and not preset.title:  # it came from a lesson or the map
        usual = presets()["ten-armed" if preset.world == "bandit" else "lesson"]
        preset = replace(preset, title=N_("Classroom"), blurb=usual.blurb * (preset.level == usual.level))
    canvas.text(_(preset.title) if preset else _("Your own level"), heading, size=16, bold=True)
    if sheet.hints:
        canvas.paragraph(" ".join(_(hint) for hint in sheet.hints), rest, colours.warm)
    elif AGENTS[run.record.recipe.agent].taught:
        steps = sum(len(shown.actions) for shown in run.record.recipe.to_copy())
        words = (
            _("He is copying {count} of your steps. Press Space to let him try.")
            if steps
            else _("He copies an autopilot until you steer him with the arrow keys, L and W.")
        )
        canvas.paragraph(words.format(count=steps), rest, colours.muted)
    else:
        words = _(preset.blurb) if preset else _("Paint on the Level tab, or steer him with the arrow keys.")
        canvas.paragraph(words, rest, colours.muted)

    verdicts = [*_against_the_book(run, frame, preset), *seeds.verdicts()]
    if verdicts or (
        preset and (preset.book or any(one.book is not None for one in (preset.study.entrants if preset.study else ())))
    ):
        row = rest.cut_top(19)
        for words, agrees in verdicts:
            if agrees:
                canvas.icon("tick", row.cut_left(14, 2).center, colours.good, 13)
            row.cut_left(canvas.text(words, row, colours.good if agrees else colours.warm, SMALL - 1), 12)
    rest.cut_top(4)


def _against_the_book(run: RunClient, frame: Frame, preset: Preset | None) -> list[tuple[str, bool]]:
    book, level = preset and preset.book, getattr(frame.snapshots[0], "level", None)
    if not (preset and book and run.staged) or run.starting or level is None or level != run.record.recipe.level:
        return []
    if book.values or book.q:
        right, count = marks.matches(book, level, frame.sheet.survey, run.settings)
        return [(_("{right} of {count} numbers match the book").format(right=right, count=count), right == count)]
    steps = run.record.curves.get(marks.PATH.key)
    if steps is None or not len(steps):
        return []
    return [
        (
            _("Best path: {ours} steps (book {book})").format(ours=round(steps[-1, 1]), book=book.path),
            round(steps[-1, 1], 2) == book.path,
        )
    ]
