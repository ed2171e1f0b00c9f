package server

import (
	"encoding/json"
	"maps"
	"slices"
)

// ignored are OpenAI's fields that could not change a reply. There is one model, whatever a client calls it.
// Unless the choice of a tool is forced, text is a valid reply to a request that offers some.
var ignored = []string{
	"tools", "functions",
	"model", "user", "safety_identifier", "metadata", "store", "service_tier", "prediction", "parallel_tool_calls",
	"prompt_cache_key", "prompt_cache_options", "prompt_cache_retention",
}

const (
	noTools     = `the model cannot call tools, so leave it out or make it "auto"`
	noLogprobs  = "/v1/score gives the log-probabilities of given labels"
	noPenalties = "a search ranks steps by the model's own probabilities"
	endsItself  = "a reply ends where the model ends it"
	onlyText    = "replies are free text"
)

// unhonoured are those that we cannot follow. Clients often send them with a value that asks for nothing.
var unhonoured = map[string]struct {
	advice  string
	neutral []string // as JSON
}{
	"tool_choice":        {noTools, []string{`"none"`, `"auto"`}},
	"function_call":      {noTools, []string{`"none"`, `"auto"`}},
	"web_search_options": {noTools, nil},
	"logprobs":           {noLogprobs, []string{`false`}},
	"top_logprobs":       {noLogprobs, []string{`0`}},
	"echo":               {noLogprobs, []string{`false`}},
	"frequency_penalty":  {noPenalties, []string{`0`}},
	"presence_penalty":   {noPenalties, []string{`0`}},
	"logit_bias":         {noPenalties, []string{`{}`}},
	"response_format":    {onlyText, []string{`{"type":"text"}`}},
	"modalities":         {onlyText, []string{`["text"]`}},
	"audio":              {onlyText, nil},
	"verbosity":          {"ask for it in a message", []string{`"medium"`}},
	"moderation":         {"this server moderates nothing", nil},
	"reasoning_effort":   {"set beams, rollouts or samples instead", nil},
	"best_of":            {"set beams, rollouts or samples instead", []string{`1`}},
	"suffix":             {"the model only continues a text", []string{`""`}},

	// vLLM and SGLang take these too.
	"repetition_penalty": {noPenalties, []string{`1`}},
	"length_penalty":     {noPenalties, []string{`1`}},
	"min_p":              {"set top_p or top_k instead", []string{`0`}},
	"min_tokens":         {endsItself, []string{`0`}},
	"ignore_eos":         {endsItself, []string{`false`}},
	"use_beam_search":    {`set "method": "beam" instead`, []string{`false`}},
}

// dropForeign removes the fields that ask for nothing, and refuses those that ask for what we cannot do.
func (f fields) dropForeign() error {
	for _, name := range slices.Sorted(maps.Keys(f)) {
		rule, foreign := unhonoured[name]
		if foreign && !slices.Contains(rule.neutral, canonical(f[name])) {
			return unsupported(name, rule.advice)
		}
		if foreign || slices.Contains(ignored, name) {
			delete(f, name)
		}
	}
	return nil
}

// canonical spells equal values alike, such as 0 and 0.0.
func canonical(raw json.RawMessage) string {
	var value any
	if json.Unmarshal(raw, &value) != nil { // a number out of range
		return string(raw)
	}
	text, _ := json.Marshal(value) // it came from JSON
	return string(text)
}
