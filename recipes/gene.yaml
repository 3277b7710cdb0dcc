description: "Gene and gene family names in biomedical text. `nerkit run gene` rebuilds the bundled model"
extends: gene_teacher
weaknesses:
  - "It learned from English abstracts. Tables, figure legends and clinical notes are untested."
  - "It marks the name alone. A corpus that includes words such as 'gene' or 'protein' disagrees on many spans."
  - "It tells Gene from FamilyName less surely than it finds the names. A score is for the span, whatever the label."
  - "About half of its errors are in where a name starts or ends."
  - "It finds no nested or discontinuous mentions: 'BRCA1/2' is one."

data:
  train:
    - {source: nlm_gene/train, labels: [Gene, FamilyName]}
    - {source: gnormplus/train, labels: [Gene, FamilyName], convention: gnormplus}
    - {source: bc2gm/train, convention: genetag}
    # Abstracts labelled by the teacher. A quarter of the recent ones stays unseen, for timing.
    - {source: pubmed_text/recent, hold_out: 4, teacher: gene_teacher, min_mentions: 2, convention: taught}
    - {source: pubmed_text/old, teacher: gene_teacher, min_mentions: 2, convention: taught}

conjunctions: []
learner: {name: neural_crf, shares: {taught: 0.25}}
calibration: {hold_out: 0.2}
