description: "Table 9: the word, the preceding classes and suffix"
extends: biocreative_words
features: {suffix: {}}
