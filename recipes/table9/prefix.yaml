description: "Table 9: the word, the preceding classes and prefix"
extends: biocreative_words
features: {prefix: {}}
