package server

import (
	"crypto/rand"
	"time"

	"github.com/stepbeam/stepbeam/search"
)

// A response is a completion of either kind, or one chunk of a stream.
type response struct {
	ID      string   `json:"id"`
	Object  string   `json:"object"`
	Created int64    `json:"created"`
	Model   string   `json:"model"`
	Choices []choice `json:"choices"`
	Usage   *usage   `json:"usage"`
}

// A choice has one of Text, Message and Delta.
type choice struct {
	Index        int       `json:"index"`
	Text         *string   `json:"text,omitempty"`
	Message      *said     `json:"message,omitempty"`
	Delta        *delta    `json:"delta,omitempty"`
	Logprobs     *struct{} `json:"logprobs"`
	FinishReason *string   `json:"finish_reason"`
	Search       *found    `json:"search,omitempty"`
}

type delta struct {
	Role    string  `json:"role,omitempty"`
	Content *string `json:"content,omitempty"`
	Thought string  `json:"reasoning_content,omitempty"` // as DeepSeek and llama-server name it
}

type said struct {
	delta
	Refusal *string `json:"refusal"`
}

// found is what a search knows of a choice, beyond OpenAI's fields.
type found struct {
	Method search.Method `json:"method"`
	Seed   uint64        `json:"seed"`
	Status search.Status `json:"status"`
	Answer search.Answer `json:"answer"`
	Error  string        `json:"error,omitempty"`
	Score  float64       `json:"score"`
	Steps  []search.Step `json:"steps"`

	Warnings []string `json:"warnings,omitempty"`
}

type usage struct {
	PromptTokens     int         `json:"prompt_tokens"`
	CompletionTokens int         `json:"completion_tokens"`
	TotalTokens      int         `json:"total_tokens"`
	Cost             search.Cost `json:"cost"`
}

// usageOf counts what the judge read as prompt, and every rollout as completion. It gives
// only the charged rows, since the others would tell how far another client's prompt starts alike.
func usageOf(promptTokens int, spent search.Cost) usage {
	cost := search.Cost{
		GeneratedTokens: spent.GeneratedTokens, JudgeTokens: spent.JudgeTokens,
		ChargedTokens: spent.ChargedTokens, ComputedTokens: spent.ChargedTokens, Seconds: spent.Seconds,
	}
	read := promptTokens + cost.JudgeTokens
	return usage{PromptTokens: read, CompletionTokens: cost.GeneratedTokens, TotalTokens: read + cost.GeneratedTokens, Cost: cost}
}

func newResponse(r *request, model string) response {
	prefix, object := "cmpl-", string(r.api)
	if r.api == chatAPI {
		if prefix = "chatcmpl-"; r.stream {
			object += ".chunk"
		}
	}
	return response{ID: prefix + rand.Text(), Object: object, Created: time.Now().Unix(), Model: model, Choices: []choice{}}
}

// choiceOf puts a reply, or in a stream a piece of one, where the request's kind has it.
func (r *request) choiceOf(index int, role string, text reply) choice {
	d := delta{Role: role, Content: &text.content, Thought: text.thought}
	switch {
	case r.api == textAPI:
		return choice{Index: index, Text: &text.content}
	case !r.stream:
		return choice{Index: index, Message: &said{delta: d}}
	case role == "" && text.content == "":
		d.Content = nil
	}
	return choice{Index: index, Delta: &d}
}

func (c choice) endedBy(o outcome, r *request) choice {
	chain := o.result.Chain
	c.FinishReason = &o.finishReason
	c.Search = &found{
		Method: r.settings.Method, Seed: r.settings.Seed, Status: o.result.Status, Answer: o.result.Answer,
		Error: chain.Failure, Score: chain.Score, Steps: append([]search.Step{}, chain.Steps...), Warnings: r.warnings,
	}
	return c
}
