package remote

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stepbeam/stepbeam/engine"
)

// The mocks' model has a token for each byte, and then these.
var pieces = []string{"<s>", "<end>", "\n  ", ")\n", " A", "<b>"}

const (
	bos token = 256 + iota
	end
	vocabularySize = 262
	mockContext    = 2048
)

func textOf(t token) string {
	if t < bos {
		return string([]byte{byte(t)})
	}
	return pieces[t-bos]
}

func join(tokens []token) string {
	var text strings.Builder
	for _, t := range tokens {
		if t != bos && t != end {
			text.WriteString(textOf(t))
		}
	}
	return text.String()
}

func split(text string, controls bool) (tokens []token) {
	for text != "" {
		next := token(text[0])
		for i, piece := range pieces {
			if strings.HasPrefix(text, piece) && (controls || bos+token(i) > end) {
				next = bos + token(i)
			}
		}
		tokens, text = append(tokens, next), text[len(textOf(next)):]
	}
	return tokens
}

// A script is a text that the model all but surely recites. Off it, the model babbles in small letters.
type script string

func (s script) predict(tokens []token) []candidate {
	text, hash := join(tokens), fnv.New64a()
	hash.Write([]byte(text))
	random := rand.New(rand.NewPCG(hash.Sum64(), 0))
	weights := make([]float64, vocabularySize)
	for t := range weights {
		if weights[t] = 1e-6 * (1 + random.Float64()); t >= 'a' && t <= 'z' {
			weights[t] = random.Float64()
		}
	}
	weights[' '] = 1
	if rest, onScript := strings.CutPrefix(string(s), text); onScript && rest != "" {
		weights[split(rest, true)[0]] = 1e9
	}
	normalise(weights)
	ranked := make([]candidate, vocabularySize)
	for t, weight := range weights {
		ranked[t] = candidate{token(t), []byte(join([]token{token(t)})), math.Log(weight)}
	}
	slices.SortFunc(ranked, func(a, b candidate) int { return cmp.Compare(b.LogProb, a.LogProb) })
	return ranked
}

// A mockRequest has the fields of every endpoint.
type mockRequest struct {
	Prompt       json.RawMessage
	Content      string
	Tokens       []token
	ParseSpecial bool `json:"parse_special"`
	AddSpecial   bool `json:"add_special"`
	Stream, Echo bool
	Stop         []string
	Seed         uint64
	Temperature  float64
	TopK         int      `json:"top_k"`
	Bias         mockBias `json:"logit_bias"`
	Slot         int      `json:"id_slot"`
	Predict      int      `json:"n_predict"`
	Probs        int      `json:"n_probs"`
	Completions  int      `json:"n_cmpl"`
	MaxTokens    int      `json:"max_tokens"`
	LogProbs     int
	Repetition   *float64 `json:"repetition_penalty"`
}

// A mockBias is llama-server's list of tokens with their biases, or OpenAI's object.
type mockBias [][2]token

func (b *mockBias) UnmarshalJSON(data []byte) error {
	var byID map[token]token
	if json.Unmarshal(data, &byID) != nil {
		return json.Unmarshal(data, (*[][2]token)(b))
	}
	for id, bias := range byID {
		*b = append(*b, [2]token{id, bias})
	}
	return nil
}

func (r mockRequest) choose(ranked []candidate, random *rand.Rand) candidate {
	if len(r.Bias) > 0 {
		return ranked[slices.IndexFunc(ranked, func(c candidate) bool { return c.ID == r.Bias[0][0] })]
	}
	return ranked[pick(shape(ranked, engine.Sampling{Temperature: r.Temperature, TopK: r.TopK}), random.Float64())]
}

type endpoints map[string]func(http.ResponseWriter, mockRequest)

func (e endpoints) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request mockRequest
	_ = json.NewDecoder(r.Body).Decode(&request) // a GET has no body
	if answer := e[r.URL.Path]; answer != nil {
		answer(w, request)
	} else {
		http.NotFound(w, r)
	}
}

func respond(w http.ResponseWriter, value any) { _ = json.NewEncoder(w).Encode(value) }

func emit(w http.ResponseWriter, event any) {
	data, _ := json.Marshal(event)
	fmt.Fprintf(w, ":\n\ndata: %s\n\n", data)
}

func refuse(w http.ResponseWriter, status int, message string) {
	w.WriteHeader(status)
	respond(w, object{"error": object{"code": status, "message": message}})
}

func serve(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func open(t *testing.T, url string) *Model {
	t.Helper()
	m, err := Open(t.Context(), url, Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { m.Close() })
	m.client.pause = time.Microsecond
	return m
}

func sample(t *testing.T, m engine.Model, requests ...engine.SampleRequest) []engine.SampleResult {
	t.Helper()
	results, err := m.Sample(t.Context(), requests)
	for _, result := range results {
		err = cmp.Or(err, result.Err)
	}
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func score(t *testing.T, m engine.Model, prompt engine.Prompt, labels ...string) engine.ScoreResult {
	t.Helper()
	results, err := m.Score(t.Context(), []engine.ScoreRequest{{Prompt: prompt, Labels: labels}})
	if err != nil {
		t.Fatal(err)
	}
	return results[0]
}

// logProb is what the model gives to the tokens of label, after the prompt "x".
func (s script) logProb(label string) (sum float64) {
	tokens := split("x", false)
	for _, next := range split(label, false) {
		logProb, _ := spelled(s.predict(tokens), textOf(next))
		sum, tokens = sum+logProb, append(tokens, next)
	}
	return sum
}

func afterLines(n int) engine.StopRule {
	return func(text string) (int, bool) {
		return strings.LastIndex(text, "\n") + 1, strings.Count(text, "\n") >= n
	}
}
