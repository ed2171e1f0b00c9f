package server

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

func joinChunks(chunks []received, choice int) (whole reply) {
	for _, chunk := range chunks {
		if len(chunk.Choices) > 0 && chunk.Choices[0].Index == choice {
			piece := chunk.Choices[0].reply()
			whole = reply{whole.thought + piece.thought, whole.content + piece.content}
		}
	}
	return whole
}

func TestAStreamHasOpenAIsChunks(t *testing.T) {
	r := newRig(t, nil, "a\nb")
	chunks := r.chunks(chatPath, hello+`, "stream_options": {"include_usage": true}`)
	last := len(chunks) - 1
	testkit.Equal(t, chunks[0].Choices[0].Delta.Role, "assistant")
	testkit.Equal(t, chunks[last-1].Choices[0].FinishReason, "stop")
	testkit.Equal(t, chunks[last].Choices, []receivedChoice{})
	for i, chunk := range chunks {
		testkit.Equal(t, []any{chunk.ID, chunk.Object, chunk.Usage != nil}, []any{chunks[0].ID, "chat.completion.chunk", i == last})
	}
	chunks = r.chunks(textPath, lead)
	testkit.Equal(t, []any{chunks[0].Object, chunks[len(chunks)-1].Usage == nil}, []any{"text_completion", true})
}

// The fake babbles, so beams part, overtake each other, finish and are cut off.
func TestAStreamWithdrawsNothing(t *testing.T) {
	r := newRig(t, nil)
	for seed := range 30 {
		fields := fmt.Sprintf(`%s, "seed": %d, "n": 2, "rollouts": 2, "max_tokens": 14, "stop": ["b\na", "aaa"], "beam_temperature": %d, "pick": %q`,
			lead, seed, seed%2, []string{"best", "best", "vote"}[seed%3])
		chunks := r.chunks(textPath, fields)
		for i, c := range r.complete(textPath, fields).Choices {
			last := slices.IndexFunc(chunks, func(chunk received) bool { return chunk.Choices[0].Index == i && chunk.Choices[0].FinishReason != "" })
			if chunks[last].Choices[0].FinishReason == c.FinishReason { // or only a pruned chain ended
				testkit.Equal(t, joinChunks(chunks, i), c.reply())
			}
		}
	}
}

func TestWhatAllBeamsShareIsSent(t *testing.T) {
	chain := func(id, parent int, text string, finished bool) search.Chain {
		return search.Chain{ID: id, Parent: parent, Steps: []search.Step{{Text: text}}, Finished: finished}
	}
	var a agreement
	voting := agreement{votes: true}
	for i, c := range []struct {
		candidates   []search.Chain
		kept         []int
		best, ofVote string
	}{
		{[]search.Chain{chain(1, 0, "a\n", false), chain(2, 0, "b\n", true)}, []int{1}, "a\n", ""},
		{[]search.Chain{chain(3, 1, "cé\n", false), chain(4, 1, "cè\n", true)}, []int{3, 4}, "a\nc", "a\n"},
		{[]search.Chain{chain(5, 3, "d\n", false)}, []int{5}, "a\ncé\nd\n", "a\nc"},
	} {
		round := search.Round{Step: i + 1, Candidates: c.candidates, Kept: c.kept}
		testkit.Equal(t, []string{a.after(round), voting.after(round)}, []string{c.best, c.ofVote})
	}
	pruned, open := chain(2, 0, "b\n", true), chain(5, 3, "a\ncé\nd\n", false)
	honoured := a.honour(search.Result{Status: search.Answered, Answer: "b", Chain: pruned, Chains: []search.Chain{pruned, open}})
	testkit.Equal(t, []any{honoured.Status, honoured.Chain.ID}, []any{search.CutOff, 5})
}
