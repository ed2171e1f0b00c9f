package testkit

import _ "embed"

// Oracle has a line of JSON for each of some prompts of our own: the prompt, its tokens, and the
// logprobs of some labels as the next token. transformers 5.17.0 and torch 2.13.0 computed
// them in float32, from HuggingFaceTB/SmolLM2-135M-Instruct, with no BOS and no chat template.
//
//go:embed testdata/smollm2-135m-instruct.jsonl
var Oracle string
