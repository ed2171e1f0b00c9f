# Every form that version 1 has. Never edit it: a later stepbeam must read it the same.
version: 1
task: [gsm8k, tasks/mine.yaml]
model: smollm2-135m
lang: no
grids:
  search:
    method: beam
    judge-weight: &weights [.50, 1]
    full-vote: yes
  baseline:
    task: gsm8k
    method: self-consistency
    budget: search
  curve:
    task: custom
    data: ../questions.csv
    model: models/tiny.gguf
    judge-weight: *weights
    budget:
      - 1000
    budget-unit: computed
