package remote

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
)

// A mockOpenAI serves /v1/completions, with the habits that its fields turn on.
type mockOpenAI struct {
	script
	model      func(tokens []token) []candidate // in place of the script's
	owner      string
	mostListed int
	echoes     bool
	tempers    bool
	name       func(text string) string // of a token; nil for its text
	batch      int                      // draws in an event; 0 for 1

	tellsContext bool
	keptBack     int                                // positions of the context that a request cannot have
	tooLong      func(prompt, maxTokens int) string // words the refusal
	cached       int                                // 0 leaves the field out

	counts *mockCounts
}

type mockCounts struct{ echoes, refusals, unstreamed atomic.Int32 }

func mockVLLM() mockOpenAI {
	return mockOpenAI{owner: "vllm", mostListed: usualTop, echoes: true, tellsContext: true, tooLong: vLLMTooLong, counts: new(mockCounts)}
}

func mockSGLang() mockOpenAI {
	return mockOpenAI{
		owner: "sglang", mostListed: vocabularySize, echoes: true, tempers: true, tellsContext: true, tooLong: sgLangTooLong, counts: new(mockCounts),
	}
}

// vLLM stops reading a prompt at the first token too many.
func vLLMTooLong(_, maxTokens int) string {
	if maxTokens > mockContext {
		return fmt.Sprintf("max_tokens=%d cannot be greater than max_model_len=max_total_tokens=%d.", maxTokens, mockContext)
	}
	return fmt.Sprintf("This model's maximum context length is %d tokens. However, you requested %d output tokens and your prompt contains at least %d input tokens",
		mockContext, maxTokens, mockContext-maxTokens+1)
}

func sgLangTooLong(prompt, maxTokens int) string {
	return fmt.Sprintf("Requested token count exceeds the model's maximum context length of %d tokens. You requested a total of %d tokens: %d tokens from the input",
		mockContext, prompt+maxTokens, prompt)
}

// Names that a SentencePiece token gets when it is decoded by itself, and when it is not decoded.
func decodedAlone(text string) string { return strings.TrimPrefix(text, " ") }
func undecoded(text string) string    { return strings.ReplaceAll(text, " ", "▁") }

func (m mockOpenAI) open(t *testing.T) *Model {
	t.Helper()
	return open(t, serve(t, m.endpoints())+"/v1/")
}

func (m mockOpenAI) endpoints() endpoints {
	if m.model == nil {
		m.model = m.predict
	}
	if m.name == nil {
		m.name = func(text string) string { return text }
	}
	if m.tooLong == nil {
		m.tooLong = sgLangTooLong
	}
	if m.counts == nil {
		m.counts = new(mockCounts)
	}
	listed := object{"id": "mock", "owned_by": m.owner}
	if m.tellsContext {
		listed["max_model_len"] = mockContext
	}
	served := endpoints{
		"/v1/models":    func(w http.ResponseWriter, _ mockRequest) { respond(w, object{"data": []object{listed}}) },
		completionsPath: m.complete,
	}
	if m.owner == vLLM || m.owner == sgLang {
		served["/tokenize"] = tokenizeWithControls
	}
	return served
}

// Neither vLLM nor SGLang can be told to leave the names of control tokens as text.
func tokenizeWithControls(w http.ResponseWriter, r mockRequest) {
	var prompt string
	_ = json.Unmarshal(r.Prompt, &prompt)
	respond(w, object{"tokens": split(prompt, true)})
}

func listing(names ...string) func(http.ResponseWriter, mockRequest) {
	var models []object
	for _, name := range names {
		models = append(models, object{"id": name})
	}
	return func(w http.ResponseWriter, _ mockRequest) { respond(w, object{"data": models}) }
}

func (m mockOpenAI) complete(w http.ResponseWriter, r mockRequest) {
	var prompt string
	_ = json.Unmarshal(r.Prompt, &prompt)
	if len(prompt)+r.MaxTokens > mockContext-m.keptBack {
		m.counts.refusals.Add(1)
		refuse(w, http.StatusBadRequest, m.tooLong(len(prompt), r.MaxTokens))
		return
	}
	if r.LogProbs > m.mostListed {
		refuse(w, http.StatusBadRequest, "logprobs is too large")
		return
	}
	tokens, random := split(prompt, true), rand.New(rand.NewPCG(r.Seed, 0))
	usage := object{"prompt_tokens": len(tokens), "prompt_tokens_details": nil}
	if m.cached > 0 {
		usage["prompt_tokens_details"] = object{"cached_tokens": m.cached}
	}
	var unsent mockChoice
	if r.Echo && m.echoes {
		m.counts.echoes.Add(1)
		for i, t := range tokens {
			unsent.add(m, m.model(tokens[:i]), t, 0)
		}
	}
	for drawn, why := 1, ""; why == ""; drawn++ {
		ranked := m.model(tokens)
		chosen := r.choose(ranked, random)
		if m.tempers && r.Temperature > 0 && r.TopK != 1 {
			ranked = tempered(ranked, r.Temperature)
		}
		unsent.add(m, ranked, chosen.ID, r.LogProbs)
		if tokens = append(tokens, chosen.ID); chosen.ID == end {
			why = "stop"
		} else if drawn == r.MaxTokens {
			why = "length"
		}
		switch {
		case !r.Stream:
			m.counts.unstreamed.Add(1)
			respond(w, object{"choices": unsent.take(why), "usage": usage})
		case why != "" || len(unsent.names) >= m.batch:
			emit(w, object{"choices": unsent.take(why)})
		}
	}
}

func tempered(ranked []candidate, temperature float64) []candidate {
	ranked, sum := slices.Clone(ranked), 0.0
	for _, c := range ranked {
		sum += math.Exp(c.LogProb / temperature)
	}
	for i, c := range ranked {
		ranked[i].LogProb = c.LogProb/temperature - math.Log(sum)
	}
	return ranked
}

// A mockChoice gathers the tokens of one reply or event.
type mockChoice struct {
	text     string
	names    []string
	logProbs []float64
	tops     []map[string]float64
}

func (c *mockChoice) add(m mockOpenAI, ranked []candidate, t token, listed int) {
	top := map[string]float64{}
	for _, other := range ranked[:listed] {
		top[m.name(textOf(other.ID))] = other.LogProb // of two equal names, the less likely stays
	}
	own := ranked[slices.IndexFunc(ranked, func(other candidate) bool { return other.ID == t })]
	c.text += string(own.Text)
	c.names, c.logProbs, c.tops = append(c.names, m.name(textOf(t))), append(c.logProbs, own.LogProb), append(c.tops, top)
}

func (c *mockChoice) take(why string) []object {
	choice := object{"text": c.text, "finish_reason": why, "logprobs": object{"tokens": c.names, "token_logprobs": c.logProbs, "top_logprobs": c.tops}}
	*c = mockChoice{}
	return []object{choice}
}

// favouring is a model that gives these tokens these probabilities after any text, and the rest to its babble.
func favouring(probabilities map[string]float64) func([]token) []candidate {
	return func(tokens []token) []candidate {
		ranked, spare := script("").predict(tokens), 1.0
		for _, p := range probabilities {
			spare -= p
		}
		for i, c := range ranked {
			if ranked[i].LogProb += math.Log(spare); probabilities[string(c.Text)] > 0 {
				ranked[i].LogProb = math.Log(probabilities[string(c.Text)])
			}
		}
		slices.SortFunc(ranked, func(a, b candidate) int { return cmp.Compare(b.LogProb, a.LogProb) })
		return ranked
	}
}
