"""Whether each of the Race lab's presets shows its effect: where each entrant ends, seed by seed."""

import sys
from itertools import pairwise

from game.runs.presets import level_of, presets_of
from game.runs.racer import run_lap
from game.runs.races import Course
from game.runs.record import Recipe

if __name__ == "__main__":
    first, known = int(sys.argv[1]), presets_of("race")
    for name in sys.argv[2:] or known:
        preset, finals = known[name], []
        race, course = preset.race, Course(5, preset.race.steps)
        for entrant in race.entrants:
            recipe = Recipe(preset.world, entrant.agent, first, preset.settings | entrant.settings, level_of(preset))
            laps = [[*run_lap(recipe, course, number)][-1][1] for number in range(course.seeds)]
            finals.append([lap.final(race.measure) for lap in laps])
        in_order = sum(all(ahead > behind for ahead, behind in pairwise(seed)) for seed in zip(*finals, strict=True))
        ends = " against ".join(f"{sum(of) / len(of):.3g} ({min(of):.3g} to {max(of):.3g})" for of in finals)
        print(f"{name}: {race.measure} {ends}; in that order on {in_order} of {course.seeds} seeds", flush=True)
