"""The models of a table that can be named. Each is imported only where it is fitted."""

from dataclasses import dataclass
from typing import Literal

from game.runs.workshop.catalogue import MODELS
from learners.wording import N_, InputError

Task = Literal["predict", "unlabelled", "descent", "search"]


@dataclass(frozen=True)
class Entry:
    model: str  # "module:class" within learners.tabular
    title: str
    task: Task = "predict"
    classes: bool = True
    numbers: bool = True


LEARNERS = {
    "linear": Entry("linear:LeastSquares", N_("Least squares"), classes=False),
    "polynomial": Entry("polynomial:Polynomial", N_("Polynomial"), classes=False),
    "knn": Entry("knn:NearestNeighbours", N_("Nearest neighbours")),
    "tree": Entry("tree:DecisionTree", N_("Decision tree")),
    "svm": Entry("svm:SupportVectorMachine", N_("Support vector machine"), numbers=False),
    "logistic": Entry("logistic:Logistic", N_("Logistic regression"), numbers=False),
    "naive-bayes": Entry("naive_bayes:NaiveBayes", N_("Naive Bayes"), numbers=False),
    "forest": Entry("ensembles:RandomForest", N_("Random forest")),
    "boosting": Entry("ensembles:GradientBoosting", N_("Boosted trees")),
    "vote": Entry("vote:Vote", N_("Vote of five models"), numbers=False),
    "network": Entry("network:Network", N_("Neural network")),
    "k-means": Entry("kmeans:KMeans", N_("k-means"), "unlabelled"),
    "mixture": Entry("mixture:GaussianMixture", N_("Gaussian mixture"), "unlabelled"),
    "pca": Entry("pca:PCA", N_("Principal components"), "unlabelled"),
    "kde": Entry("density:Density", N_("Kernel density"), "unlabelled"),
    "gradient-descent": Entry("descent:GradientDescent", N_("Gradient descent"), "descent", classes=False),
    "automl": Entry("automl:AutoML", N_("Automatic search"), "search"),
    "architecture-search": Entry("architecture:ArchitectureSearch", N_("Architecture search"), "search"),
}


def entry(name: str) -> Entry:
    if name not in LEARNERS:
        raise InputError(
            N_("unknown learner '{name}'; choose from: {known}"), name=name, known=", ".join([*LEARNERS, *MODELS])
        )
    return LEARNERS[name]


def learners_for(task: Task, classify: bool) -> dict[str, Entry]:
    return {name: it for name, it in LEARNERS.items() if it.task == task and (it.classes if classify else it.numbers)}
