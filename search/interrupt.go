package search

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/text/thought"
)

// An Interruption is why a chain of prose was stopped and asked for its answer.
type Interruption string

// The interruptions.
const (
	Looped      Interruption = "loop"              // it had begun to repeat itself
	LongThought Interruption = "long thought"      // it has a thought, and met a limit
	OpenThought Interruption = "thought left open" // the model ended its turn without closing it
)

const (
	// A sound chain may say a short thing a few times, as in a table, but not this many bytes again.
	repeatedBytes = 200
	// loopWindow bounds the work at each token, and so the length of a loop that can be seen.
	loopWindow = 4096
)

// numbering counts the turns of a loop, and is often all that tells them apart.
var numbering = regexp.MustCompile(`(?im)^[ \t*#]*(?:(?:step|round|schritt|étape|paso|шаг) \d+|\d+[.)] )`)

// loops reports whether prose ends by saying again what it has just said. A program may well repeat a statement.
func (p Problem) loops(text string) bool {
	if p.Style != CoT || p.cue(0) == "" {
		return false
	}
	text = text[max(0, len(text)-loopWindow):]
	return repeats(text) || repeats(numbering.ReplaceAllString(text, ""))
}

// repeats reports whether a text ends in a passage, of repeatedBytes or more, that goes on the very cycle that precedes it.
func repeats(text string) bool {
	text = strings.TrimRight(text[max(0, len(text)-loopWindow):], "\n")
	end := len(text)
	if last, _ := utf8.DecodeLastRuneInString(text); end <= repeatedBytes || last == utf8.RuneError {
		return false
	}
	earlier := strings.LastIndex(text[:end-1], text[end-repeatedBytes:])
	period := end - repeatedBytes - earlier
	return earlier >= 0 && (period <= repeatedBytes || strings.HasSuffix(text[:end-period], text[end-period+1:])) // the last line break is trimmed
}

// cue returns what starts the line of the answer in a chain from some prompt, or "" if it cannot be asked for one.
func (p Problem) cue(start int) string {
	if p.Markers != nil {
		return p.Markers[start]
	}
	return p.Cue
}

// interruptionOf returns why a chain that a rollout has just extended must be asked for its answer, or "".
func (p Problem) interruptionOf(c Chain, end engine.End) Interruption {
	switch {
	case end != engine.EndOfText && p.loops(c.Text()):
		return Looped
	case c.CutOff && p.hasThought(c):
		return LongThought
	case end == engine.EndOfText && p.hasThought(c) && p.after(c.Text()).thinking:
		return OpenThought
	}
	return ""
}

// hasThought holds after the thought has ended too, since it may have left the reply no room.
func (p Problem) hasThought(c Chain) bool {
	if p.Style != CoT {
		return false
	}
	mark, _ := thought.Last(c.Text(), false)
	return mark > 0 && p.cue(c.Start) != ""
}

// concludeThoughts returns an ending for each of some open chains that has a thought, and that can give an answer.
func (a *attempt) concludeThoughts(ctx context.Context, open []Chain) (endings []Chain, _ error) {
	for _, c := range open {
		if a.problem.hasThought(c) {
			c.Parent, c.ID, c.Count, c.inherited = c.ID, a.nextID(), 1, len(c.Steps)
			c.CutOff, c.Interrupted = true, LongThought
			endings = append(endings, c)
		}
	}
	err := a.askForAnswers(ctx, endings)
	return slices.DeleteFunc(endings, Chain.cutOff), err
}

// A line that only states an answer has at most this many tokens, in any script.
const maxAnswerTokens = 128

// askForAnswers closes each chain that was interrupted, or that ended with no answer after one of [Problem.Markers].
// It ends any thought, writes the cue, and lets the model complete that line at temperature 0. An
// interrupted chain is cut off until then, and stays so if that fails.
func (a *attempt) askForAnswers(ctx context.Context, chains []Chain) error {
	var asked []*Chain
	var requests []engine.SampleRequest
	for i, c := range chains {
		if owes, err := a.problem.owesAnswer(ctx, c); err != nil {
			return err
		} else if owes {
			// In the generator's scope, the request would evict what the other chains go on from.
			asked, requests = append(asked, &chains[i]), append(requests, engine.SampleRequest{
				Prompt: a.promptOf(c).Append(c.Text() + a.problem.asking(c)), Seeds: []uint64{0},
				MaxTokens: maxAnswerTokens, Stop: Problem{Style: CoT}.stopRule(Chain{}, oneStep),
			})
		}
	}
	if len(requests) == 0 {
		return nil
	}
	results, err := a.Generator.Sample(ctx, requests)
	if err != nil {
		return err
	}
	for i, result := range results {
		switch c := asked[i]; {
		case result.Err != nil && !tooLong(result.Err):
			return result.Err
		case result.Err == nil && result.Rollouts[0].End != engine.CutOff: // half a number would be a wrong one
			c.Closing, c.Finished, c.CutOff = asLines(a.problem.asking(*c)+result.Rollouts[0].Text), true, false
		}
	}
	return nil
}

func (p Problem) owesAnswer(ctx context.Context, c Chain) (bool, error) {
	if p.Markers == nil || !c.Finished {
		return c.Interrupted != "", nil
	}
	reading, err := p.Read(ctx, c)
	return reading.Answer == "", err
}

// asking returns what is written after a chain for the model to state its answer.
func (p Problem) asking(c Chain) string {
	text := c.Text()
	lead := asLines(text)[len(text):]
	if marks, _ := thought.MarksOf(text); p.after(text).thinking {
		lead += marks.Close + marks.Gap
	}
	return lead + p.cue(c.Start)
}

func asLines(text string) string { return strings.TrimSuffix(text, "\n") + "\n" }
