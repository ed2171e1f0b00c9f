package server

import (
	"fmt"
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
		fields := fmt.Sprintf(`%s, "seed": %d, "n": 2, "rollouts": 2, "max_tokens": 14, "stop": ["b\na", "aaa"], "beam_temperature": %d`, lead, seed, seed%2)
		chunks := r.chunks(textPath, fields)
		for i, c := range r.complete(textPath, fields).Choices {
			testkit.Equal(t, joinChunks(chunks, i), c.reply())
		}
	}
}

func TestWhatAllContendersShareIsSure(t *testing.T) {
	chain := func(id, parent int, text string, finished bool) search.Chain {
		return search.Chain{ID: id, Parent: parent, Steps: []search.Step{{Text: text}}, Finished: finished}
	}
	var a agreement
	testkit.Equal(t, a.after(search.Round{Candidates: []search.Chain{chain(1, 0, "a\n", false), chain(2, 0, "b\n", false)}, Kept: []int{1}}), "a\n")
	testkit.Equal(t, a.after(search.Round{Candidates: []search.Chain{chain(3, 1, "cé\n", false), chain(4, 1, "cè\n", true)}, Kept: []int{3}}), "a\nc")
	testkit.Equal(t, a.after(search.Round{Candidates: []search.Chain{chain(5, 3, "d\n", false)}, Kept: []int{5}}), "a\nc") // the pruned one may yet win
}
