# pre-commit has no type for .hip files, so they are selected by name. hip-tidy
# uses every core itself, and must see all files at once to merge its findings.
- id: hip-tidy
  name: hip-tidy
  description: Finds mistakes in host-side HIP code. Builds hip-tidy on first use.
  entry: scripts/pre-commit-hook --skip-unrelated --whole-project
  language: script
  files: '(?i)\.(hip|cu|cuh|c|cc|cpp|cxx|c\+\+|h|hh|hpp|hxx|inl|ipp|tpp)$'
  require_serial: true

- id: hip-tidy-system
  name: hip-tidy
  description: Finds mistakes in host-side HIP code, with the hip-tidy on PATH.
  entry: hip-tidy --skip-unrelated --whole-project
  language: system
  files: '(?i)\.(hip|cu|cuh|c|cc|cpp|cxx|c\+\+|h|hh|hpp|hxx|inl|ipp|tpp)$'
  require_serial: true
