description: "Table 9: the word, the preceding classes and pos"
extends: biocreative_words
features: {pos: {}}
