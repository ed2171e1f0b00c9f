package remote

import (
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"
)

// A mockLlama has llama-server's habits: a cache in each slot, forks that empty
// the lowest slots, tokens cut at a stop, and silence about half a character.
type mockLlama struct {
	script
	slots  int
	clears bool // idle slots lose their prompts, unless the request names none
	cells  int  // shared by all the slots; 0 for no limit

	sync.Mutex
	held     [][]token
	rows     int
	requests []mockRequest
}

func (m *mockLlama) open(t *testing.T) *Model {
	t.Helper()
	return open(t, serve(t, m.endpoints()))
}

func (m *mockLlama) endpoints() endpoints {
	m.held = make([][]token, m.slots)
	return endpoints{
		"/v1/models": func(w http.ResponseWriter, _ mockRequest) {
			respond(w, object{"data": []object{{"id": "mock.gguf", "owned_by": "llamacpp"}}})
		},
		"/props": func(w http.ResponseWriter, _ mockRequest) {
			respond(w, object{"total_slots": m.slots, "default_generation_settings": object{"n_ctx": mockContext}})
		},
		"/tokenize": func(w http.ResponseWriter, r mockRequest) {
			tokens := split(r.Content, r.ParseSpecial)
			if r.AddSpecial {
				tokens = slices.Insert(tokens, 0, bos)
			}
			respond(w, object{"tokens": tokens})
		},
		"/detokenize": func(w http.ResponseWriter, r mockRequest) {
			var text strings.Builder
			for _, t := range r.Tokens {
				text.WriteString(textOf(t))
			}
			respond(w, object{"content": text.String()})
		},
		"/completion": m.complete,
	}
}

func (m *mockLlama) complete(w http.ResponseWriter, r mockRequest) {
	m.Lock()
	defer m.Unlock()
	m.requests = append(m.requests, r)
	var prompt []token
	_ = json.Unmarshal(r.Prompt, &prompt)
	slot := max(r.Slot, 0)
	if m.clears && r.Slot != anySlot {
		m.held[slot] = nil
	}
	if m.cells > 0 && len(slices.Concat(m.held...))-len(m.held[slot])+len(prompt) > m.cells {
		refuse(w, http.StatusInternalServerError, "Context size has been exceeded.")
		return
	}
	cached := min(sharedLength(m.held[slot], prompt), len(prompt)-1)
	m.rows += len(prompt) - cached
	timings := object{"cache_n": cached, "prompt_n": len(prompt) - cached, "prompt_ms": 1}
	m.held[slot] = m.generate(w, r, 0, prompt, timings)
	for fork := 1; fork < r.Completions; fork++ {
		m.generate(w, r, fork, prompt, timings)
		m.held[fork-1] = nil
	}
}

// generate returns the tokens that it evaluated.
func (m *mockLlama) generate(w http.ResponseWriter, r mockRequest, index int, tokens []token, timings object) []token {
	random, unsent := rand.New(rand.NewPCG(r.Seed+uint64(index), 0)), ""
	tokens = slices.Clip(tokens)
	for drawn := 1; ; drawn++ {
		ranked := m.predict(tokens)
		chosen, why := r.choose(ranked, random), ""
		event := object{"index": index, "tokens_predicted": drawn, "timings": timings}
		unsent += string(chosen.Text)
		before, _, stopped := strings.Cut(unsent, "\n")
		switch {
		case chosen.ID == end:
			why = "eos"
		case stopped && len(r.Stop) > 0:
			why, unsent = "word", before
		case drawn == r.Predict:
			why = "limit"
		}
		if !endsWithinCharacter(unsent) {
			chosen.Text, unsent = []byte(unsent), ""
			event["completion_probabilities"] = []draw{{chosen, ranked[:min(r.Probs, len(ranked))]}}
			if r.Stream {
				emit(w, event)
			}
		}
		switch {
		case why == "":
			tokens = append(tokens, chosen.ID)
			m.rows++
			continue
		case r.Stream:
			emit(w, object{"index": index, "tokens_predicted": drawn, "timings": timings, "stop": true, "stop_type": why})
		default:
			respond(w, event)
		}
		return tokens
	}
}

func endsWithinCharacter(text string) bool {
	for i := range len(text) {
		if !utf8.FullRuneInString(text[i:]) {
			return true
		}
	}
	return false
}
