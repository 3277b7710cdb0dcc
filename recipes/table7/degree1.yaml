description: "Table 7: a linear kernel"
extends: biocreative_folds
learner: {degree: 1}
