site_name: smart-rule-verify
use_directory_urls: false  # so that the site can be read from disk
hooks: [docs/hooks.py]
exclude_docs: |
  *.py
  __pycache__/
extra_css: [site.css]

theme:
  name: material
  font: false  # the site loads nothing from the network
  features: [navigation.sections, content.code.copy]

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - pymdownx.arithmatex: {generic: true, inline_syntax: [dollar], block_syntax: [dollar]}
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: {permalink: true}

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            docstring_style: numpy
            docstring_section_style: list
            filters: ["!^_"]
            heading_level: 3
            inherited_members: true
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false

nav:
  - Home: index.md
  - errata.md
  - trust.md
  - Guide:
      - guide/suite.md
      - guide/kernel.md
      - guide/citing.md
      - guide/tables.md
      - guide/schedule.md
      - guide/figures.md
      - guide/monotone-classifier.md
      - guide/monotone-tree.md
      - guide/circle-rule.md
      - guide/claims.md
      - guide/curves.md
      - guide/pac.md
      - guide/extending.md
  - Reference:
      - reference/cli.md
      - reference/api.md
      - reference/certificates.md
      - reference/claim-format.md
      - reference/table-format.md
      - reference/performance.md
  - Proofs:
      - proofs/repair.md
      - proofs/consistency.md
      - proofs/occupancy.md
      - proofs/lemmas.md
      - proofs/even-sizes.md
      - proofs/corrections.md
      - proofs/thresholds.md
      - proofs/kernel.md
      - proofs/closed-form.md
      - proofs/claims.md
      - proofs/symbolic.md
      - proofs/wrapper.md
      - proofs/monotone-tree.md
      - proofs/curves.md
      - proofs/pac.md
  - contributing.md
