"""What is said when a run diverges or a worker dies, and the way on."""

from game.runs.client import RunClient
from game.runs.messages import Died, Diverged
from game.runs.record import NO_POINTS, Record
from game.ui import containers, numbers
from game.ui.charts import Series, chart
from game.ui.gui import Gui
from game.ui.language import _, said
from game.ui.layout import Box
from learners.wording import Phrase


def draw_trouble(gui: Gui, stage: Box, run: RunClient) -> None:
    def ask(title: str, body: str, go_on: str) -> str | None:
        actions = [("go on", go_on), ("start over", _("Start over"))]
        return containers.callout(gui, "trouble", stage, (title, body), actions, gui.colours.bad, 400, closable=False)

    match run.trouble:
        case Died(cause):
            body = _("Cause: {cause}. The curves and the timeline are safe.").format(cause=said(cause))
            choice = ask(
                _("A worker process has stopped") if isinstance(cause, str) else _("The run has stopped"),
                body,
                _("Go on from the last checkpoint"),
            )
            if choice == "go on":
                run.open(run.record, paused=False)
            elif choice:
                run.start_over()
        case Diverged(suspect):
            good = run.last_good(suspect)
            body = _("Its numbers grew until they were no longer numbers (NaN), so it has been paused.")
            repair = {}
            if suspect:
                repair = {suspect.key: suspect.default}
                blame = _("The likely cause is “{setting}” at {value}. Either button puts it back to {default}.")
                value, default = numbers.plain(run.record.recipe.settings[suspect.key]), numbers.plain(suspect.default)
                body += " " + blame.format(setting=_(suspect.title), value=value, default=default)
            go_on = _("Go back to {steps} steps").format(steps=numbers.count(good.progress.steps))
            choice = ask(_("Learning has diverged"), body, go_on)
            if choice == "go on":
                run.go_on_from(good, repair)
            elif choice:
                run.start_over(settings=run.settings | repair)


def draw_unopened(gui: Gui, record: Record, cause: Phrase) -> bool:
    """A saved run that cannot go on here still shows what it did."""
    room = containers.dialog(gui, "unopened", (720, 440), f"{record.recipe.world}, {record.recipe.agent}")
    if room is None:
        return False
    gui.canvas.paragraph(said(cause), room, gui.colours.warm, gap=10)
    dots, line = (record.curves.get(key, NO_POINTS) for key in ("episode", "score"))
    series = [Series(dots, gui.colours.accent, "dots", sets_scale=False), Series(line, gui.colours.accent)]
    heading = _("Score per episode"), _("The mean of the last 100.")
    chart(gui, "unopened/score", room, heading, series, max(1, record.progress.steps), ".0f")
    return True
