description: "Table 7: three tokens"
extends: biocreative_folds
window: [-1, 1]
