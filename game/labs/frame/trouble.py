"""What is said when a run diverges or a worker dies, and the way on."""

from game.runs.client import RunClient
from game.runs.messages import Died, Diverged
from game.ui import containers, numbers
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box


def draw_trouble(gui: Gui, stage: Box, run: RunClient) -> None:
    def ask(title: str, body: str, go_on: str) -> str | None:
        actions = [("go on", go_on), ("start over", _("Start over"))]
        return containers.callout(gui, "trouble", stage, (title, body), actions, gui.colours.bad, 400, closable=False)

    match run.trouble:
        case Died(cause):
            body = _("Cause: {cause}. The curves and the timeline are safe.").format(cause=cause)
            choice = ask(_("A worker process has stopped"), body, _("Go on from the last checkpoint"))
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
