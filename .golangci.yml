version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nilerr
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
  settings:
    gocritic:
      disabled-checks:
        - mapKey # a token's leading space is part of its name
  exclusions:
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
