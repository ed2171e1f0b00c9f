package symbolic

import (
	"context"
	"strings"
	"sync"
)

// These bound a memo. Questions share few answers, so starting afresh loses little.
const (
	mostEntries  = 1 << 16
	mostKeyBytes = 4 << 20
)

// A key is two answers, or one and "".
type key [2]string

// A memo finds each key's verdict once, however many callers ask at a time. It keeps no error,
// since that may be of one caller's context.
type memo struct {
	mu       sync.Mutex
	entries  map[key]*entry
	keyBytes int
}

type entry struct {
	turn    chan struct{} // holds a token while a caller uses verdict
	verdict *Verdict
}

func (m *memo) get(ctx context.Context, k key, find func() (Verdict, error)) (Verdict, error) {
	e := m.entry(k)
	select {
	case e.turn <- struct{}{}:
		defer func() { <-e.turn }()
	case <-ctx.Done():
		return Verdict{}, ctx.Err()
	}
	if e.verdict == nil {
		v, err := find()
		if err != nil {
			return Verdict{}, err
		}
		e.verdict = &v
	}
	return *e.verdict, nil
}

func (m *memo) entry(k key) *entry {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.entries[k] == nil {
		if m.entries == nil || len(m.entries) == mostEntries || m.keyBytes >= mostKeyBytes {
			m.entries, m.keyBytes = map[key]*entry{}, 0
		}
		// An answer is a slice of its chain's text, all of which it would keep alive.
		m.entries[key{strings.Clone(k[0]), strings.Clone(k[1])}] = &entry{turn: make(chan struct{}, 1)}
		m.keyBytes += len(k[0]) + len(k[1])
	}
	return m.entries[k]
}
