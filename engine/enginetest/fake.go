// Package enginetest has a deterministic fake model, and a conformance suite
// for every [engine.Model]. It needs no llama.cpp.
package enginetest

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/backend"
	"github.com/stepbeam/stepbeam/internal/backend/fakekv"
	"github.com/stepbeam/stepbeam/internal/backend/snapshot"
	"github.com/stepbeam/stepbeam/kvcache"
)

// End is the name of the fake's control token that ends generation.
const End = "<end>"

// Options describes a fake. The zero value babbles in a roomy context.
type Options struct {
	// Pieces are its tokens besides the 256 bytes and End. It tokenizes by longest match.
	Pieces []string
	// Next gives the relative probabilities of the tokens after a text. Those left
	// out are nearly impossible. If Next is nil, or gives none, they are a hash of the text.
	Next func(text string) map[string]float64
	// State gives the hidden state after a text. If it is nil, the fake has none.
	State func(text string) []float32

	Cells         int // of its context; 0 for 8,192
	Sequences     int // 0 for 256
	BatchRows     int // 0 for 512
	TrainedLength int // 0 for no limit

	NoReuse       bool // it shares no row
	Recurrent     bool // its memory forks only at a sequence's end
	Deterministic bool // it serves one question at a time
	// Jitter makes its logits depend slightly, as a real model's do, on the size of a batch and on the cells in use.
	Jitter bool

	// SnapshotDir, if not empty, is a folder that keeps preambles for later fakes with the same Pieces.
	// A recurrent or deterministic fake keeps none.
	SnapshotDir string
}

// A Fake is the real engine over a simulated KV cache. Its logits depend on
// exactly the cells that a row attends to, so any fault in sharing changes its output.
type Fake struct {
	*engine.Engine
	context *fakeContext
}

// NewFake starts a fake. Close it after use.
func NewFake(options Options) *Fake {
	capacity := kvcache.Size{Cells: cmp.Or(options.Cells, 8192), Sequences: cmp.Or(options.Sequences, 256)}
	c := &fakeContext{Memory: fakekv.New(capacity), turn: make(backend.Turn, 1), next: options.Next, ids: map[string][]kvcache.Token{}}
	c.Recurrent, c.jitter = options.Recurrent, options.Jitter
	for b := range 256 {
		c.entries = append(c.entries, backend.Entry{Text: string([]byte{byte(b)})})
	}
	c.entries = append(c.entries, backend.Entry{Text: End, Control: true, Ends: true})
	for _, piece := range options.Pieces {
		c.entries = append(c.entries, backend.Entry{Text: piece})
	}
	for id, entry := range c.entries {
		c.ids[entry.Text] = append(c.ids[entry.Text], kvcache.Token(id))
		c.longest = max(c.longest, len(entry.Text))
	}
	var snapshots backend.Snapshots
	if options.SnapshotDir != "" && !options.Recurrent && !options.Deterministic {
		snapshots = snapshot.New(c, snapshot.Options{Dir: options.SnapshotDir, MaxBytes: math.MaxInt32, Identity: fmt.Sprintf("fake %q", options.Pieces)})
	}
	var state func(int) []float32
	if options.State != nil {
		state = func(row int) []float32 { return options.State(c.text(c.histories[row])) }
	}
	return &Fake{context: c, Engine: engine.New(backend.Backend{
		Context:       c,
		Vocabulary:    backend.NewVocabulary(c.entries, -1, c.tokenize),
		Snapshots:     snapshots,
		State:         state,
		Capacity:      capacity,
		BatchRows:     cmp.Or(options.BatchRows, 512),
		Threads:       2,
		TrainedLength: cmp.Or(options.TrainedLength, math.MaxInt32),
		NoReuse:       options.NoReuse,
		Recurrent:     options.Recurrent,
		Deterministic: options.Deterministic,
		Turn:          c.turn,
	})}
}

// Rows counts the rows decoded so far.
func (f *Fake) Rows() int {
	defer f.context.pause()()
	return f.context.rows
}

// Held counts the cells and sequences that the simulated cache holds. A closed
// scope's are freed in the background, but before any later call returns.
func (f *Fake) Held() kvcache.Size {
	defer f.context.pause()()
	return f.context.Used()
}

type fakeContext struct {
	*fakekv.Memory
	turn    backend.Turn
	next    func(string) map[string]float64
	entries []backend.Entry
	ids     map[string][]kvcache.Token // by text; it tokenizes as the last
	longest int
	jitter  bool
	rows    int

	// These are by row of the last batch.
	logits    map[int][]float32
	histories map[int][]kvcache.Token
}

// pause keeps the engine between two batches until resume is called.
func (c *fakeContext) pause() (resume func()) {
	c.turn <- struct{}{}
	return func() { <-c.turn }
}

func (c *fakeContext) tokenize(text string) ([]kvcache.Token, error) {
	var tokens []kvcache.Token
	for text != "" {
		for n := min(len(text), c.longest); ; n-- {
			if ids := c.ids[text[:n]]; len(ids) > 0 && !c.entries[ids[len(ids)-1]].Control {
				tokens, text = append(tokens, ids[len(ids)-1]), text[n:]
				break
			}
		}
	}
	return tokens, nil
}

func (c *fakeContext) Decode(rows []kvcache.Row) error {
	c.rows += len(rows)
	c.logits, c.histories = map[int][]float32{}, map[int][]kvcache.Token{}
	for i, row := range rows {
		if c.Memory.Decode(row); row.Logits {
			c.histories[i] = c.Tokens(row.Sequences[0])
			c.logits[i] = c.predict(c.histories[i])
			if c.jitter {
				c.logits[i]['a'] += 1e-3 * float32(c.company(rows, row)%101)
			}
		}
	}
	return nil
}

// company stands for what a row's last bits depend on. llama.cpp divides a recurrent model's batch by its sequences' ids.
func (c *fakeContext) company(batch []kvcache.Row, row kvcache.Row) int {
	company := len(batch) + 7*c.Used().Cells
	if c.Recurrent {
		company += 13 * row.Sequences[0]
	}
	return company
}

func (c *fakeContext) text(history []kvcache.Token) string {
	var text strings.Builder
	for _, token := range history {
		text.WriteString(c.entries[token].Text)
	}
	return text.String()
}

func (c *fakeContext) predict(history []kvcache.Token) []float32 {
	text := c.text(history)
	var scripted map[string]float64
	if c.next != nil {
		scripted = c.next(text)
	}
	logits := slices.Repeat([]float32{-100}, len(c.entries))
	for piece, odds := range scripted {
		for _, id := range c.ids[piece] {
			if odds > 0 {
				logits[id] = float32(math.Log(odds))
			}
		}
	}
	if len(scripted) == 0 {
		babble(logits, text, len(history))
	}
	return logits
}

// babble gives a few bytes, End and the pieces logits that are a hash of a text of so many tokens.
func babble(logits []float32, text string, tokens int) {
	hash := fnv.New64a()
	hash.Write([]byte(text))
	random := rand.New(rand.NewPCG(hash.Sum64(), uint64(tokens)))
	for id := range logits {
		if id >= 256 || id == 'a' || id == 'b' || id == ' ' || id == '\n' {
			logits[id] = 3 * random.Float32()
		}
	}
}

func (c *fakeContext) Logits(row int) []float32 { return c.logits[row] }
func (c *fakeContext) Abort()                   {}
func (c *fakeContext) Close()                   {}
