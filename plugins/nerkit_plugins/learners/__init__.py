"""Learners."""

import nerkit


@nerkit.hookimpl
def nerkit_learners() -> nerkit.Factories:
    return {
        "crf": f"{__name__}.chain.linear:Crf",
        "neural_crf": f"{__name__}.chain.network:NeuralCrf",
        "ensemble": f"{__name__}.chain.ensemble:Ensemble",
        "poly_svm": f"{__name__}.svm.polynomial:PolySvm",
        "rbf_svm": f"{__name__}.svm.radial:RbfSvm",
        "liblinear": f"{__name__}.liblinear:Liblinear",
        "sklearn": f"{__name__}.sklearn:Sklearn",
        "longest_match": f"{__name__}.longest_match:LongestMatch",
    }
