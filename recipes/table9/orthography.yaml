description: "Table 9: the word, the preceding classes and orthography"
extends: biocreative_words
features: {orthography: {}}
