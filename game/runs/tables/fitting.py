"""Building a model from a table and a question. The window's worker and the command line both do it here."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pkgutil import resolve_name
from typing import get_type_hints

import numpy as np

from game.runs.tables.catalogue import entry
from learners.settings import Knob, Settings, describe, pick, validate
from learners.tabular.model import Model
from learners.tabular.problem import Problem
from learners.tabular.question import FeatureSettings, Question
from learners.tabular.table import Table
from learners.wording import N_, InputError


def model_class(learner: str) -> type[Model]:
    return resolve_name(f"learners.tabular.{entry(learner).model}")


def _settings_class(learner: str) -> type[Settings]:
    return get_type_hints(model_class(learner))["settings"]


def knobs_of(learner: str) -> tuple[Knob, ...]:
    return describe(_settings_class(learner)) + describe(FeatureSettings)


def build(table: Table, question: Question) -> Model:
    about = entry(question.learner)
    if (question.target is None) != (about.task == "unlabelled") or not (
        about.classes if question.classify else about.numbers
    ):
        raise InputError(N_("This model cannot predict that kind of column."))
    settings = validate(knobs_of(question.learner), question.settings)
    problem = Problem(table, question, pick(FeatureSettings, settings))
    return model_class(question.learner)(problem, pick(_settings_class(question.learner), settings), question.seed)


@contextmanager
def plainly() -> Iterator[None]:
    """Keep the libraries' warnings quiet, and turn their refusals into a sentence."""
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        try:
            yield
        except InputError:
            raise
        except (ValueError, MemoryError) as error:
            cause = str(error).partition("\n")[0] or type(error).__name__
            raise InputError(N_("It could not be fitted: {cause}"), cause=cause) from error
