import numpy as np
import pytest

import nerkit


@pytest.fixture(scope="session")
def trained(sample):
    """Trains a learner on the sample. Gives the model, and its matrices and labels for training and test data."""

    def train(learner, documents=40, **keys):
        features = {"word": {}, "suffix": {}, "orthography": {}, "preceding_class": {}}
        recipe = {"tokenizer": "corpus", "window": 1, "features": features, "learner": learner} | keys
        splits = sample("biocreative1/train")[:documents], sample("biocreative1/round1")[:20]
        model, problems = nerkit.train(recipe, splits[0]), []
        for split in splits:
            batch = model.batch(split)
            mentions, _ = nerkit.place([each.entities for each in split], batch, model.labels.types)
            ids = model.labels.encode(mentions, len(batch))
            problems.append((model.learner.rows(model.inputs(batch)).matrix(np.arange(len(batch)), ids), ids))
        return model, *problems

    return train
