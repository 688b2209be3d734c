"""Go's figures. Name one: speed, launch, learning [AGENT…], search, or match [SECONDS GAMES]."""

import math
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from statistics import fmean, median

from game.runs.evaluation import evaluate
from game.runs.loop import Run
from game.runs.record import Recipe, Record
from game.worlds.go.game import Game
from game.worlds.go.position import Position
from game.worlds.go.search import Search

SEED, SIMULATIONS = 800_000, 20_000


def speed():
    import pyspiel

    game, search, rates = pyspiel.load_game("go(board_size=9,komi=7.5)"), Search(SEED), {"ours": [], "OpenSpiel": []}
    search.begin(Position(Game())).run(1)
    for seed in range(5):
        bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, seed), 2, SIMULATIONS, 1000, False, seed, False)
        for name, think in (
            ("ours", lambda: search.begin(Position(Game())).think(SIMULATIONS, math.inf)),
            ("OpenSpiel", lambda bot=bot: bot.step(game.new_initial_state())),
        ):
            began = time.process_time()
            think()
            rates[name].append(SIMULATIONS / (time.process_time() - began))
    ours, theirs = map(median, rates.values())
    print(f"9 × 9 simulations a second: {ours:,.0f}, against {theirs:,.0f}: {ours / theirs:.1f}×")


def launch():
    """From starting Python to the first stone in the window."""
    script = "from game.labs.app import App\nif __name__ == '__main__':\n app = App('go', 0)\n"
    script += " while not app.lab.play.match.shown.turns: app.frame(); app.rest()\n print(flush=True); app.close(False)"
    with tempfile.TemporaryDirectory() as folder:
        for cache in ("cold", "warm"):
            began, environment = (
                time.perf_counter(),
                os.environ | {"NUMBA_CACHE_DIR": folder, "LEARNARIUM_HOME": folder},
            )
            with subprocess.Popen([sys.executable, "-c", script], env=environment, stdout=subprocess.PIPE) as window:
                window.stdout.readline()
                print(f"first move, {cache}: {time.perf_counter() - began:.1f} s")


def learning(*agents):
    """Each is trained for a time, and then plays 400 new games, half as each colour."""
    for agent in agents or ("alphazero", "dqn", "ppo", "a3c"):
        with closing(Run(Recipe("go", agent, SEED))) as run:
            record = Record(run.recipe)
            for seconds in (60, 300) if agent == "alphazero" else (60, 180):
                while run.cpu_seconds < seconds:
                    if run.step():
                        record.add(run.report())
                record.recipe.settings["world.opponent"] = 2 if agent == "alphazero" else 0
                opening = ""
                if agent == "alphazero":
                    table = run.agent.practice.like(1, 0)
                    row, column = divmod(table.search_with(run.agent.judge, 100).best[0], 5)
                    opening = f", and opens at {'ABCDE'[column]}{row + 1}"
                print(
                    f"{agent} after {seconds} CPU s wins {fmean(evaluate(record, 400, SEED)):.1%}{opening}", flush=True
                )
                record.recipe.settings["world.opponent"] = run.world.bare.settings.opponent


def search():
    for world, episodes in (("classroom", 100), ("lander", 30)):
        run = Run(Recipe(world, "mcts", SEED))
        run.step()  # it compiles
        began = run.cpu_seconds
        while run.world.episodes < episodes:
            run.step()
        load = (run.cpu_seconds - began) / run.world.steps * run.world.metadata["render_fps"]
        marks = run.exam.metrics() if run.exam else {}
        print(f"{world}: {run.progress().mean():.1f} in {episodes} episodes {marks}; {load:.2f} CPU s a second")


class Engine:
    def __init__(self, *command):
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        for line in ("boardsize 9", "komi 7.5"):
            self.ask(line)

    def ask(self, line):
        print(line, file=self.process.stdin, flush=True)
        answer = "".join(iter(self.process.stdout.readline, "\n"))
        assert answer.startswith("="), (line, answer)
        return answer[1:].strip().lower()

    def close(self):
        self.process.kill()
        self.process.wait()


def match(seconds="1", games="40"):
    """GNU Go checks each move, and counts the end. An illegal move stops the match."""
    gnugo, wins = shutil.which("gnugo") or "/usr/games/gnugo", 0
    for game in range(1, int(games) + 1):
        rules, seed, own = ("--chinese-rules", "--positional-superko"), ("--seed", str(game)), "wb"[game % 2]
        with (
            closing(Engine(sys.executable, "main.py", "gtp", "--seconds", seconds, *seed)) as ours,
            closing(Engine(gnugo, "--mode", "gtp", "--level", "10", *rules, *seed)) as theirs,
        ):
            moves = []
            while moves[-2:] != ["pass"] * 2 and moves[-1:] != ["resign"]:
                colour = "bw"[len(moves) % 2]
                mover, other = (ours, theirs) if colour == own else (theirs, ours)
                moves.append(mover.ask(f"genmove {colour}"))
                if moves[-1] != "resign":
                    other.ask(f"play {colour} {moves[-1]}")
            wins += colour != own if moves[-1] == "resign" else theirs.ask("final_score")[0] == own
        print(f"{wins} of {game}", flush=True)


if __name__ == "__main__":
    {one.__name__: one for one in (speed, launch, learning, search, match)}[sys.argv[1]](*sys.argv[2:])
