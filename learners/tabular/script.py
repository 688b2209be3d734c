"""A fit as a scikit-learn script that carries its own data. Users' text appears only inside string literals."""

import textwrap
from collections.abc import Iterator
from inspect import signature
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator

from learners.tabular.model import Model

SCRIPT = '''"""A fit made in Learnarium. It needs numpy and scikit-learn; the data are at the end."""

import numpy as np
{imports}


def main(x, y, test):
    steps = [
{steps}
    ]
{code}
    for name, rows in (("training", ~test), ("held-out", test)):
        if rows.any():
            print(name, "{measure}", {score})


INPUTS = {names!r}
TARGET = {target!r}
CLASSES = {classes!r}
# A row for each point: its inputs, its target (for classes, an index into CLASSES), and 1 if it is held out.
DATA = """
{rows}
"""

if __name__ == "__main__":
    table = np.loadtxt(DATA.strip().splitlines(), ndmin=2)
    main(table[:, :-2], table[:, -2], table[:, -1] == 1)
'''


def _estimators(value: Any) -> Iterator[BaseEstimator]:
    if isinstance(value, BaseEstimator):
        yield value
        yield from _estimators(list(value.get_params(deep=False).values()))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _estimators(item)


def _source(value: Any) -> str:
    """As repr, which shortens long estimators and lists with an ellipsis."""
    if isinstance(value, BaseEstimator):
        defaults = {name: parameter.default for name, parameter in signature(type(value)).parameters.items()}
        changed = [(name, it) for name, it in value.get_params(deep=False).items() if repr(it) != repr(defaults[name])]
        return f"{type(value).__name__}({', '.join(f'{name}={_source(it)}' for name, it in changed)})"
    if isinstance(value, list | tuple) and any(_estimators(value)):
        items = ", ".join(map(_source, value))
        return f"[{items}]" if isinstance(value, list) else f"({items})"
    return repr(value)


def script(model: Model) -> str:
    problem, recipe = model.problem, model.recipe()
    names = {(".".join(type(one).__module__.split(".")[:2]), type(one).__name__) for one in _estimators(recipe.steps)}
    if "make_pipeline" in recipe.code:
        names.add(("sklearn.pipeline", "make_pipeline"))
    measure = next(iter(model.scores().metrics))
    if problem.target:
        names.add(("sklearn.metrics", f"{measure}_score"))
    rows = np.column_stack((problem.x, problem.y, problem.test)).tolist()
    return SCRIPT.format(
        imports="\n".join(f"from {module} import {name}" for module, name in sorted(names)),
        steps="\n".join(f"        {_source(step)}," for step in recipe.steps),
        code=textwrap.indent(recipe.code, "    "),
        measure=measure,
        score=f"{measure}_score(y[rows], predicted[rows])" if problem.target else f"{measure}[rows].mean()",
        names=problem.names,
        target=problem.target and problem.target.name,
        classes=problem.class_names,
        rows="\n".join(" ".join(repr(cell).removesuffix(".0") for cell in row) for row in rows),
    )
