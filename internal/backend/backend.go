// Package backend is what the engine needs from the code that runs a model's
// layers. It is internal so that it can grow.
package backend

import "github.com/stepbeam/stepbeam/kvcache"

// A Backend is one KV cache and the model that fills it.
type Backend struct {
	Context    Context
	Vocabulary *Vocabulary
	Snapshots  Snapshots // nil for none

	// LogSum returns the highest logit and the log of the softmax's denominator, faster than the engine would. It may be nil.
	LogSum func(logits []float32) (float32, float64)
	// State returns a copy of the hidden state of a row that gave logits in the last Decode. It is nil if there are none to give.
	State func(row int) []float32

	Capacity      kvcache.Size
	BatchRows     int // the most rows in one Decode
	Threads       int // that may work on a batch's logits; 0 for 1
	TrainedLength int // the most positions in one sequence
	NoReuse       bool
	Recurrent     bool // the Context shares and truncates only whole sequences, and a row has one
	Deterministic bool // Snapshots must then be nil

	// Turn is held for each batch. Backends that compete for one device share it.
	Turn Turn
}

// A Turn is a lock whose waiters can give up: a channel with room for one value,
// which is in it while the lock is held.
type Turn chan struct{}

// A Context computes rows into cells. Only Abort is called concurrently.
type Context interface {
	kvcache.Memory
	Decode(rows []kvcache.Row) error
	// Logits are those of a row of the last Decode, and valid until the next.
	Logits(row int) []float32
	// Abort asks that a running Decode fail early. Only Close follows.
	Abort()
	Close()
}

// Snapshots keeps cells of a Context, which must be a [kvcache.Splicer], for
// other processes. It is not called concurrently with itself or with the Context.
type Snapshots interface {
	// Has reports whether Restore is worth trying.
	Has(tokens []kvcache.Token) bool
	// Restore gives an empty sequence new cells for the tokens. If it reports
	// failure, the sequence holds an unknown part of them.
	Restore(tokens []kvcache.Token, sequence int) bool
	// Save tries to keep a sequence that holds exactly the tokens. It is done with
	// the sequence when it returns, but may go on writing until Wait does.
	Save(tokens []kvcache.Token, sequence int)
	Wait()
}
