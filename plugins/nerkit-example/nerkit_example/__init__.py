"""A feature and a learner, written as a third party would."""

import nerkit


@nerkit.hookimpl
def nerkit_features() -> nerkit.Factories:
    return {"nomenclature": "nerkit_example.nomenclature:nomenclature"}


@nerkit.hookimpl
def nerkit_learners() -> nerkit.Factories:
    return {"crfsuite": "nerkit_example.crfsuite:Crfsuite"}
