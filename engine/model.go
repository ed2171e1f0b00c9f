// Package engine samples continuations and scores labels with a language model.
//
// Callers send whole prompts to a [Model]. An [Engine] finds what they share,
// with each other and with earlier requests, and computes only the rest.
// Package engine/llama opens a GGUF file as one.
package engine

import (
	"context"
	"fmt"
	"time"
)

// A Model answers many requests in one call, and is safe for concurrent use.
//
// A call returns one result for each request, in order, each with its own
// error. The call's error is for what fails them all, such as cancellation;
// there are then no results.
type Model interface {
	Sample(ctx context.Context, requests []SampleRequest) ([]SampleResult, error)
	Score(ctx context.Context, requests []ScoreRequest) ([]ScoreResult, error)
}

// A SampleRequest asks for continuations of one prompt, called rollouts.
//
// A prompt that ends in white space is healed. Tokenizers join a line break to
// the indentation after it, so a bare line break would tell the model that none
// follows. The last token is therefore taken back, and the first draws are
// limited to tokens that agree with its text.
type SampleRequest struct {
	Prompt    Prompt
	Scope     *Scope
	Seeds     []uint64 // one for each rollout, which draws from its own stream
	Sampling  Sampling
	MaxTokens int      // the most draws in a rollout, beside any that only repeat the end of the prompt; at least 1
	Stop      StopRule // may be nil
	States    bool     // give each rollout its LineEnds, or else fail with [ErrNoStates]
}

// Sampling shapes the distribution that tokens are drawn from, in the order of its fields.
type Sampling struct {
	Temperature float64 // 0 takes the most likely token
	TopK        int     // 0 keeps every token
	TopP        float64 // 0 and 1 keep every token
}

// A SampleResult answers a [SampleRequest].
type SampleResult struct {
	Rollouts []Rollout // in the order of the seeds
	Usage    Usage
	Paths    []Path
	Err      error
}

// A Rollout is one continuation.
type Rollout struct {
	Text   string  // what follows the prompt, up to the stop rule's cut; valid UTF-8
	Pieces []Piece // the tokens that overlap Text
	End    End
	// LineEnds are in order, and may lie past the cut.
	LineEnds []LineEnd
}

// A Piece is one sampled token. Text is the whole token, so the first piece may
// start before its rollout's text, and the last may reach past it.
type Piece struct {
	Text       string  // may be part of a character
	Offset     int     // where it starts in the rollout's text; negative if in the prompt
	LogProb    float64 // under the distribution that was sampled, after healing and Sampling
	RawLogProb float64 // under the model's own distribution
}

// An End says why a rollout ended.
type End string

// The ways in which a rollout ends.
const (
	Stopped   End = "stop rule"
	EndOfText End = "end of text"
	CutOff    End = "cut off" // by MaxTokens, the context, or the model's trained length
)

// A ScoreRequest asks how likely each label is to follow a prompt. The prompt
// is taken as it is, with no healing, and nothing is generated.
//
// A label is matched by its bytes, so "A" and " A" differ. Where tokens spell it
// whole, its probability is their sum. A longer label multiplies along its tokens.
type ScoreRequest struct {
	Prompt Prompt
	Scope  *Scope
	Labels []string
	// SumsSpellings says that the caller adds up labels that differ only by a leading space. Where a
	// rare label costs a pass over the prompt, a model may then give -Inf for the rare one of a pair.
	SumsSpellings bool
}

// A ScoreResult answers a [ScoreRequest].
type ScoreResult struct {
	LogProbs []float64 // in the order of the labels; natural logs, over the whole vocabulary
	Usage    Usage
	Paths    []Path
	Err      error
}

// Usage is what one request cost.
//
// Computed + Reused is the number of rows that evaluating each rollout on its
// own would take. A shared row counts as computed for the first request that
// needs it. In a context too full to hold a rollout to its end, rows that had to
// be computed again count again, and Reused falls by as many, though not below 0.
type Usage struct {
	Prompt    int // tokens in the prompt
	Preamble  int // those of them in its preamble
	Generated int // every draw of every rollout
	Computed  int // rows that the model evaluated
	Reused    int // rows that were cached, or shared with another rollout

	PreambleComputed int           // the computed rows that lie in the preamble
	PreambleTime     time.Duration // their share of their batches' time, and the time to restore a snapshot
}

// A Path is the tokens of one rollout, or of the way to a label, that needed a row, whoever computed it.
// A search charges a request by its paths. It estimates them from the texts if a model, like a server, gives none.
type Path struct {
	Tokens   []int32 // nobody may change them
	Preamble int     // how many of them are the preamble's
	Prompt   int     // how many of them are the prompt's
}

// A TooLongError is the error of a request whose prompt does not fit.
type TooLongError struct {
	Tokens  int  // the positions needed; for a huge prompt, a lower bound
	Limit   int  // the positions available
	Trained bool // the limit is the model's trained length, not the context's size
}

func (e *TooLongError) Error() string {
	if e.Trained {
		return fmt.Sprintf("the prompt needs at least %d tokens, but the model was trained on %d: "+
			"shorten it or choose another --model, since a larger --context cannot help", e.Tokens, e.Limit)
	}
	return fmt.Sprintf("the prompt needs at least %d tokens, but the context holds %d: raise --context", e.Tokens, e.Limit)
}
