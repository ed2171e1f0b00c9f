package remote

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// ruledOut is what vLLM writes for the logarithm of 0. SGLang writes null.
const ruledOut = -9999

// A completion is a reply from /v1/completions, or one event of a streamed one.
type completion struct {
	Choices []struct {
		Text     string
		Finish   string `json:"finish_reason"`
		LogProbs struct {
			Tokens   []string
			LogProbs []float64             `json:"token_logprobs"`
			Top      []map[string]*float64 `json:"top_logprobs"`
			Content  []draw                // the form that llama-server uses, even behind a gateway
		}
	}
	Usage struct {
		Prompt  int `json:"prompt_tokens"`
		Details struct {
			Cached *int `json:"cached_tokens"`
		} `json:"prompt_tokens_details"`
	}
}

// aborted returns an error if neither the model nor the limit on tokens ended the completion.
func (c completion) aborted() error {
	if len(c.Choices) == 0 || slices.Contains([]string{"", "stop", "length"}, c.Choices[0].Finish) {
		return nil
	}
	return fmt.Errorf("%w, with the reason %s", errAborted, quote(c.Choices[0].Finish))
}

func (c completion) draws() []draw {
	if len(c.Choices) == 0 {
		return nil
	}
	given := c.Choices[0].LogProbs
	draws := given.Content
	for i := range min(len(given.Tokens), len(given.LogProbs)) {
		d := draw{candidate: named(given.Tokens[i], given.LogProbs[i])}
		if i < len(given.Top) {
			d.Top = likeliestFirst(given.Top[i], d.candidate)
		}
		draws = append(draws, d)
	}
	return draws
}

// likeliestFirst sorts the tokens listed at a draw.
func likeliestFirst(byName map[string]*float64, drawn candidate) (top []candidate) {
	for name, logProb := range byName {
		if logProb != nil && *logProb > ruledOut {
			top = append(top, named(name, *logProb))
		}
	}
	// Tokens of one name share an entry, so a likelier draw may have lost its own.
	if i := slices.IndexFunc(top, func(c candidate) bool { return string(c.Text) == string(drawn.Text) }); i >= 0 && drawn.LogProb > top[i].LogProb+rounding {
		top = append(top, drawn)
	}
	slices.SortFunc(top, func(a, b candidate) int { return cmp.Compare(b.LogProb, a.LogProb) })
	return top
}

// rounding is the most by which two reports of one log-probability differ.
const rounding = 1e-3

// named reads a token's name, in which SentencePiece's mark may stand for leading spaces.
func named(name string, logProb float64) candidate {
	word := strings.TrimLeft(name, "▁")
	return candidate{Text: []byte(strings.Repeat(" ", (len(name)-len(word))/len("▁")) + word), LogProb: logProb}
}
