"""A screen on which a network trains: its settings, a column for the person's input, its tiles and its curves."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.labs.data.studio import Studio
from game.labs.frame import transport
from game.labs.frame.controls import LEFT_WIDTH, card_link, preset_menu
from game.labs.frame.curves import draw_gauges
from game.labs.frame.desk import Notice
from game.labs.frame.run_lab import RunLab
from game.labs.frame.settings import SettingsPanel
from game.labs.frame.trouble import draw_trouble
from game.labs.workshop.export import tiles_png
from game.labs.workshop.shelf import Shelf
from game.labs.workshop.spots import Spot
from game.labs.workshop.tiles import draw_tile, lay_out
from game.runs.messages import FLAT_OUT
from game.runs.presets import Preset, presets_of
from game.runs.record import Recipe, Record
from game.runs.school.standing import Standing
from game.runs.workshop.catalogue import MODELS, SOURCES, usual_source
from game.runs.workshop.client import WorkshopClient
from game.runs.workshop.supply import Supply
from game.ui import containers, menus, widgets
from game.ui.canvas import HEADING, SMALL
from game.ui.containers import GAP
from game.ui.gui import Gui, Touch
from game.ui.language import _, said
from game.ui.layout import Box
from learners.material import Material
from learners.tiles import Tile
from learners.wording import N_

PACES = {2.0: "2/s", 20.0: "20/s", 100.0: "100/s", FLAT_OUT: N_("Max")}
WORTH_KEEPING = 20  # CPU seconds; a shorter run is replaced without a word, though Open still offers it
CURVES_SHARE, NAMES_SHOWN = 0.235, 3


class WorkshopLab(RunLab, ABC):
    run: WorkshopClient
    input_share = 0.235  # of the width
    keys: tuple[tuple[str, str], ...] = (*transport.KEYS, ("E", N_("Explain the last update")))

    def __init__(self, studio: Studio, seed: int, name: str, blanks: dict[str, Material]) -> None:
        self._models = {key: entry for key, entry in MODELS.items() if entry.lab == name}
        first = next(iter(self._models))
        source = usual_source(first, studio.desk.preferences.language)
        super().__init__(studio, WorkshopClient(Recipe(source, first, seed)), name)
        self.shelf = Shelf(self.documents, blanks)
        self._settings, self._presets = SettingsPanel(self.run, self.desk, name), presets_of(name)
        self._preset: Preset | None = None

    @abstractmethod
    def draw_input(self, gui: Gui, rest: Box) -> None: ...

    def edit_tile(self, gui: Gui, tile: Tile, spot: Spot, touch: Touch) -> None:
        """For a drag that began on a spot that can be edited."""

    @property
    def moving(self) -> bool:
        return self.run.starting or not self.run.paused

    @property
    def source(self) -> str:
        return self.run.wanted.world

    @property
    def material(self) -> Material | None:
        return self.run.wanted.material

    def choose(
        self, model: str = "", source: str = "", settings: dict[str, float] | None = None, seed: int | None = None
    ) -> None:
        """Whichever of the two is not named stays as it is, if it can."""
        old, language = self.run.wanted, self.desk.preferences.language
        model = model or next(name for name in (old.agent, *self._models) if source in MODELS[name].sources)
        kept = old.world in MODELS[model].sources and old.world != usual_source(old.agent, language)
        source = source or (old.world if kept else usual_source(model, language))
        settings = settings if settings is not None else old.settings if model == old.agent else {}
        material, seed = self.shelf.held.get(source), old.seed if seed is None else seed
        self.run.start_over(agent=model, world=source, material=material, settings=dict(settings), seed=seed)
        if model != old.agent:
            self.run.speed = MODELS[model].pace
        self.run.ask(replace(self.run.probe, places={}))
        self._preset = None

    def start_preset(self, preset: Preset, seed: int) -> None:
        source = preset.data or usual_source(preset.learner, self.desk.preferences.language)
        self.choose(preset.learner, source, preset.settings, seed)
        self.run.ask(replace(self.run.probe, strokes=()))
        self._preset = preset if preset.title else None

    def standing(self) -> Standing | None:
        standing = super().standing()
        return standing and replace(standing, results={**standing.results, "strokes": len(self.run.probe.strokes)})

    def edit(self, source: str, material: Material) -> None:
        """Changing a ready-made set makes it a person's own, and what they had there is kept."""
        (self.shelf.put if source == self.source else self.shelf.adopt)(source, material)
        self.learn_again(source)

    def travel(self, back: bool) -> None:
        if self.shelf.travel(self.source, back):
            self.learn_again(self.source)

    def learn_again(self, source: str) -> None:
        preset = self._preset
        self.choose(source=source)
        self._preset = preset

    def is_missed(self, replaced: Record) -> bool:
        return replaced.progress.cpu_seconds > WORTH_KEEPING and self.desk.notice is None

    def open(self, document: Record | Supply, paused: bool = True) -> None:
        if isinstance(document, Supply):
            self.shelf.adopt(document.source, document.material)
            self.choose(source=document.source)
            if skipped := document.skipped:
                names = ", ".join(skipped[:NAMES_SHOWN]) + "…" * (len(skipped) > NAMES_SHOWN)
                words = _("Files skipped, as not pictures, blank, damaged, too large or in no class: {count} ({names})")
                self.desk.notice = Notice(words.format(count=len(skipped), names=names))
            return
        source, material = SOURCES.get(document.recipe.world), document.recipe.material
        if source and not source.maker and material is not None and isinstance(material, source.kind):
            self.shelf.adopt(document.recipe.world, material)
        self._preset = None
        self.run.open(document, paused=paused and document.progress.steps < document.recipe.settings.get("steps", 0))

    def reopenable(self) -> list[tuple[str, Callable[[], None]]]:
        title = _("Your own material, as it was on {when}")
        earlier = [
            (title.format(when=path.stem[:16]), partial(self.documents.open, path))
            for path in self.shelf.earlier[:-6:-1]
        ]
        return [*super().reopenable(), *earlier]

    def exportable(self) -> list[tuple[str, Callable[[], None]]]:
        def picture() -> None:
            content = tiles_png(self.run.rows, self.desk.preferences.theme)
            self.documents.ask_to_export(f"{self._file_name}.png", lambda: content)

        return super().exportable() + [(_("The pictures, as PNG…"), picture)] * bool(self.run.answer)

    def draw(self, gui: Gui, rest: Box) -> None:
        self.draw_left(gui, containers.panel(gui, rest.cut_left(LEFT_WIDTH, GAP)))
        self.draw_stage(gui, rest)

    def draw_stage(self, gui: Gui, rest: Box) -> None:
        run = self.run
        width, height = max(self.input_share * rest.w, 190), min(max(CURVES_SHARE * rest.h, 140), 260)
        if self.input_share > 1 / 3:  # the curves need the room beneath it
            strip, column = rest.cut_bottom(height, GAP), rest.cut_left(width, GAP)
        else:
            column, strip = rest.cut_left(width, GAP), rest.cut_bottom(height, GAP)
        self.draw_input(gui, containers.panel(gui, column))
        below = containers.panel(gui, strip)
        if run.ready:
            self._draw_transport(gui, below.cut_top(transport.HEIGHT, 4))
            draw_gauges(gui, below, run)
        if not run.answer:
            room = containers.panel(gui, rest).centred(420, 80)
            gui.canvas.paragraph(said(run.hint) if run.hint else _("Getting ready…"), room, gui.colours.muted, HEADING)
        for index, (tile, box) in enumerate(lay_out(rest, run.rows)):
            room = containers.panel(gui, box).inset(-3)
            self._draw_tile(gui, f"tile/{index}", room, tile, titled=True)
            if widgets.button(
                gui,
                f"tile/{index}/enlarge",
                Box(room.right - 18, room.y - 2, 22, 22),
                "",
                "flat",
                _("Enlarge"),
                "expand",
            ):
                self.desk.dialog = partial(self._draw_enlarged, index=index)
        draw_trouble(gui, rest, run)
        if way := gui.history_key():
            self.undo(back=way == "undo")

    def undo(self, back: bool) -> None:
        self.travel(back)

    def _draw_transport(self, gui: Gui, row: Box) -> None:
        run = self.run
        if run.rewound:
            self.draw_rewound_buttons(
                gui,
                row.cut_right(
                    sum(widgets.button_width(gui, _(label)) + 6 for label in ("Go on from here", "Back to now")), 6
                ),
            )
        elif (
            run.finished
            and (longest := next(knob.high for knob in run.knobs if knob.key == "steps")) > run.settings["steps"]
        ):
            label, hint = _("Train longer"), _("It has taken all of its steps. This doubles them.")
            if widgets.button(gui, "longer", row.cut_right(widgets.button_width(gui, label), 10), label, hint=hint):
                run.change({"steps": min(2 * run.settings["steps"], longest)})
                run.set_pace(run.speed, paused=False)
        transport.draw_transport(gui, row, self.runs, PACES)

    def draw_left(self, gui: Gui, room: Box) -> None:
        run, wanted = self.run, self.run.wanted
        if run.ready:
            self._settings.draw_restarts(gui, room)
            self.draw_explain_button(gui, room.cut_bottom(widgets.ROW, 8))
        with containers.scrolling(gui, "workshop/left", room) as rest:
            self._draw_presets(gui, rest)
            heading = rest.cut_top(18, 4)
            if run.card:
                card_link(gui, heading, self.desk, run.record.recipe.agent, run.card)
            widgets.caption(gui, heading, _("Model"))
            titles = {name: _(entry.title) for name, entry in self._models.items()}
            if model := menus.dropdown(gui, "model", rest.cut_top(widgets.ROW, 6), titles[wanted.agent], titles):
                self.choose(model)
            gui.canvas.paragraph(_(run.card.summary) if run.card else "", rest, gui.colours.muted, gap=8)
            widgets.caption(gui, rest.cut_top(18, 4), _("Learns from"))
            held = [name for name, material in self.shelf.held.items() if name != "rated" or len(material)]
            sources = [
                name for name in MODELS[wanted.agent].sources if SOURCES[name].maker or name in (*held, wanted.world)
            ]
            titles = {name: _(SOURCES[name].title) for name in sources}
            if source := menus.dropdown(
                gui, "source", rest.cut_top(widgets.ROW, 12), titles.get(wanted.world, ""), titles
            ):
                self.choose(source=source)
            if run.ready:
                self._settings.draw_agent_settings(gui, rest)

    def _draw_presets(self, gui: Gui, rest: Box) -> None:
        if not self._presets:
            return
        if name := preset_menu(gui, rest, self._presets, self._preset):
            self.start_preset(self._presets[name], self.run.wanted.seed)
        if self._preset:
            gui.canvas.paragraph(_(self._preset.blurb), rest, gui.colours.warm, SMALL, gap=8)

    def _draw_enlarged(self, gui: Gui, index: int) -> bool:
        tiles = [tile for row in self.run.rows for tile in row]
        if index >= len(tiles):
            return False
        if room := containers.dialog(gui, "enlarged", gui.canvas.box.inset(40, 24).size, said(tiles[index].title)):
            self._draw_tile(gui, "enlarged/tile", room, tiles[index], titled=False)
        return room is not None

    def _draw_tile(self, gui: Gui, name: str, box: Box, tile: Tile, titled: bool) -> None:
        spots = gui.kept(name, box.inset(-3), (tile,), partial(draw_tile, gui.canvas, box, tile, titled))
        if not tile.key:
            return
        touch, places = gui.touch(name, box, focusable=False), dict(self.run.probe.places)
        under = next((spot for spot in spots if touch.hovered and spot.box.collidepoint(gui.mouse)), None)
        if touch.pressed:
            gui.memory["spot"] = under
        spot = gui.memory["spot"] if touch.held else under
        if spot and spot.use == "edit" and touch.held:
            self.edit_tile(gui, tile, spot, touch)
        elif spot and spot.use == "click" and touch.pressed:
            places[tile.key] = spot.place
        elif spot and (spot.use == "point" or (spot.use == "drag" and touch.held)):
            shares = (
                (at - start) / span for at, start, span in zip(gui.mouse, spot.box.topleft, spot.box.size, strict=True)
            )
            across, down = (min(max(share, 0), 1) for share in shares)
            places[tile.key] = across, down
        elif any(one.use == "point" for one in spots) and gui.reachable(name):
            places.pop(tile.key, None)
        if places != self.run.probe.places:
            self.run.ask(replace(self.run.probe, places=places))
