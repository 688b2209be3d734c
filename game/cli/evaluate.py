"""`learnarium evaluate`"""

import json
from argparse import Namespace
from statistics import fmean, pstdev

from tqdm import tqdm

from game.runs import files
from game.runs.evaluation import evaluate
from game.runs.record import Record
from learners.wording import InputError


def run(arguments: Namespace) -> None:
    if arguments.file.suffix.lower() in (".pt2", ".csv") and not files.is_ours(arguments.file):
        raise InputError("{path} is an export; evaluate takes a saved run, such as run.learnarium", path=arguments.file)
    record = files.load(arguments.file)
    if not isinstance(record, Record):
        raise InputError("{path} holds no agent", path=arguments.file)
    if record.recipe.material is not None:
        raise InputError(
            "{path} holds no agent; 'fit {model} FILE' scores it", path=arguments.file, model=record.recipe.agent
        )
    playing = evaluate(record, arguments.episodes, arguments.seed, arguments.env)
    scores = list(
        tqdm(playing, total=arguments.episodes, unit=" episodes", leave=False, disable=arguments.json or None)
    )
    mean, spread = fmean(scores), pstdev(scores)
    if arguments.json:
        print(json.dumps({"mean": mean, "std": spread, "episodes": len(scores)}))
    else:
        print(f"Mean score {mean:.1f} ± {spread:.1f} over {len(scores)} episodes.")
