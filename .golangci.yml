version: "2"

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gochecknoinits
    - misspell
    - nolintlint
    - unconvert
    - usetesting
  exclusions:
    presets:
      - std-error-handling
  settings:
    misspell:
      ignore-rules: [artefact, artefacts]
    # Imports point one way; see docs/architecture.md.
    depguard:
      rules:
        lib:
          list-mode: lax
          files: ["**/plugins/lib/**"]
          allow: [github.com/etymon-nlp/etymon/plugins/lib, github.com/etymon-nlp/etymon/internal/fuzzjson, github.com/etymon-nlp/etymon/sdk/lang/ipa]
          deny:
            - pkg: github.com/etymon-nlp/etymon
              desc: algorithms know nothing of stages, the SDK or the engine
        stages:
          list-mode: lax
          files: ["**/plugins/*/**", "!**/plugins/lib/**", "!**/plugins/languages/**", "!$test"]
          allow:
            - github.com/etymon-nlp/etymon/plugins/lib
            - github.com/etymon-nlp/etymon/sdk
          deny:
            - pkg: github.com/etymon-nlp/etymon
              desc: a stage imports the SDK and plugins/lib, as an outside author could
        languages:
          list-mode: lax
          files: ["**/plugins/languages/**", "!$test"]
          allow:
            - github.com/etymon-nlp/etymon/plugins/languages
            - github.com/etymon-nlp/etymon/plugins/lib
            - github.com/etymon-nlp/etymon/sdk
          deny:
            - pkg: github.com/etymon-nlp/etymon
              desc: a language imports the SDK and plugins/lib, as an outside author could
        engine:
          list-mode: lax
          files: ["**/engine/**", "!$test"]
          deny:
            - pkg: github.com/etymon-nlp/etymon/plugins
              desc: the engine knows no linguistics
            - pkg: github.com/etymon-nlp/etymon/workflows
              desc: built-in workflows reach the engine through its options
        sdk:
          list-mode: lax
          files: ["**/sdk/**", "**/internal/wire/**", "**/internal/langproxy/**", "!$test"]
          deny:
            - pkg: github.com/etymon-nlp/etymon/engine
              desc: plugins must not carry the engine
            - pkg: github.com/etymon-nlp/etymon/plugins
              desc: the SDK is below the stages

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
