"""CPU seconds to a mean of 200, against the peer, and how those pilots then fly Gymnasium's own lander."""

import sys
import time
from statistics import fmean, median

from benchmarks import sb3_peer
from game.runs.evaluation import evaluate
from game.runs.loop import Run
from game.runs.record import Recipe, Record

first = int(sys.argv[1]) if len(sys.argv) > 1 else 500_000
rows = []
for seed in range(first, first + 10):
    run = Run(Recipe("lander", "ppo", seed))
    record, began = Record(run.recipe), time.process_time()
    while run.solved_at is None and time.process_time() - began < sb3_peer.CAP_SECONDS:
        run.step()
    record.add(run.report())
    row = {
        "ours": time.process_time() - began,
        "solved": float(run.solved_at is not None),
        "k steps": run.world.steps / 1000,
    }
    row["on LunarLander-v3"] = fmean(evaluate(record, 100, seed, "LunarLander-v3"))
    row |= {name: sb3_peer.seconds_to_solve(name, seed) for name in sb3_peer.SETTINGS}
    rows.append(row)
    print(seed, "  ".join(f"{name} {value:.2f}" for name, value in row.items()), flush=True)

columns = {name: [row[name] for row in rows] for name in rows[0]}
for name, values in columns.items():
    print(f"{name}: median {median(values):.2f}, from {min(values):.2f} to {max(values):.2f}")
for name in sb3_peer.SETTINGS:
    print(f"{median(columns[name]) / median(columns['ours']):.1f}× faster than the {name} peer")
