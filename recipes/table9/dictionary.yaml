description: "Table 9: the word, the preceding classes and dictionary"
extends: biocreative_words
features: {dictionary: {}}
