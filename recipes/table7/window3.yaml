description: "Table 7: seven tokens"
extends: biocreative_folds
window: [-3, 3]
