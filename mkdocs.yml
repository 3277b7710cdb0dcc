site_name: nerkit
site_description: Find gene, protein and other names in biomedical text, fast, on a CPU
theme: {name: readthedocs, highlightjs: false}
hooks: [docs/reference.py]
exclude_docs: |
  *.py
  __pycache__/
markdown_extensions: [tables, fenced_code, attr_list]
validation: {anchors: warn, omitted_files: warn}
nav:
  - index.md
  - tag.md
  - train.md
  - recipes.md
  - plugins.md
  - compare.md
  - python.md
  - formats.md
  - bulk.md
  - gene.md
  - accuracy.md
  - papers.md
  - benchmarks.md
  - architecture.md
  - reference.md
