"""Accuracy against the number of coefficients, several looks, and verification."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from recognition.arrays import Array
from recognition.experiments.study import Study, Table, equal_error_rate
from recognition.identity.methods import METHODS, Space, by_person
from recognition.identity.network import BackPropagation

COUNTS = (1, 2, 3, 4, 6, 8, 12, 16, 20, 28, 40, 60)


def identification(study: Study) -> Iterator[Table]:
    curves, summary = {}, []
    for name, method in METHODS.items():
        views, queries = method.views(study.faces), np.array([method.query(framed) for framed in study.tests])
        space = method.learn(views, study.labels, max(*COUNTS, method.default_components))
        curves[name] = _curve(study, name, space, queries)
        default = leading(space, method.default_components)
        distances = by_person(method.distances(default, queries), study.labels, study.people)
        measures = (study.accuracy(distances), _two_looks(study, distances), equal_error_rate(distances, study.truth))
        summary.append((name, len(default.projection), *measures))
        some = study.labels < study.people * 40 // 55  # The thesis learned a basis from 40 of its 55 people.
        if name == "klt" and some.sum() > 2:
            partial = method.learn(views[some], study.labels[some], max(COUNTS))
            partial = replace(partial, prototypes=partial.coefficients(views[:, 0]))
            curves["klt, basis from 73% of the people"] = _curve(study, name, partial, queries)
    rows = [(count, *values) for count, *values in zip(COUNTS, *curves.values(), strict=True)]
    title = "Identification: percent right against the number of coefficients"
    yield Table("accuracy", title, ("coefficients", *curves), rows, plot="% right")
    columns = ("method", "coefficients", "% right", "% right from two looks", "verification: % equal error")
    yield Table("methods", "Each method with its default number of coefficients", columns, summary)


def verification(study: Study) -> Iterator[Table]:
    """The thesis's two classes, one person against everyone else, on plain KLT coefficients."""
    method = METHODS["klt"]
    space = method.learn(method.views(study.faces), study.labels, 16)
    queries = np.array([method.query(framed) for framed in study.tests])
    claimed = [person for person in np.unique(study.truth)[:20] if (study.truth != person).any()]
    rows = []
    for count in (count for count in (1, 2, 3, 4, 5, 8, 16) if claimed and count <= len(space.projection)):
        part = leading(space, count)
        nearest = study.labels[method.distances(part, queries).argmin(axis=1)]
        scores = []
        for person in claimed:
            network = BackPropagation().fit(part.prototypes, study.labels == person)
            answers = (nearest == person, network.probability(part.coefficients(queries)) > 0.5)
            own = study.truth == person
            scores.append([50 * (answer[own].mean() + 1 - answer[~own].mean()) for answer in answers])
        rows.append((count, *np.mean(scores, axis=0).tolist()))
    title = "Verification on KLT coefficients: percent right, true and false claims counting equally"
    yield Table("verification", title, ("coefficients", "distance", "network"), rows, plot="% right")


def leading(space: Space, count: int) -> Space:
    return replace(space, projection=space.projection[:count], prototypes=space.prototypes[:, :count])


def _curve(study: Study, name: str, space: Space, queries: Array) -> list[float | None]:
    def accuracy(count: int) -> float:
        distances = METHODS[name].distances(leading(space, count), queries)
        return study.accuracy(by_person(distances, study.labels, study.people))

    return [accuracy(count) if count <= len(space.projection) else None for count in COUNTS]


def _two_looks(study: Study, distances: Array) -> float | None:
    pairs = np.flatnonzero(study.truth[1:] == study.truth[:-1])
    if not len(pairs):
        return None
    return float(100 * np.mean((distances[pairs] + distances[pairs + 1]).argmin(axis=1) == study.truth[pairs]))
