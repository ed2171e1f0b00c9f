// Package fakekv simulates llama.cpp's unified KV cache cell by cell, for tests.
// It is stricter than the original: it refuses every misuse that llama.cpp
// would answer with an error, an abort or silently wrong logits.
package fakekv

import (
	"fmt"
	"slices"

	"github.com/stepbeam/stepbeam/kvcache"
)

// Memory implements [kvcache.Memory]. It panics on misuse.
type Memory struct {
	// Recurrent makes it refuse what a state cannot do: go back, or take one row for two sequences.
	Recurrent bool

	capacity  kvcache.Size
	sequences [][]*cell // by id, then position
	cells     int
}

type cell struct {
	token  kvcache.Token
	owners int
}

// New returns an empty memory.
func New(capacity kvcache.Size) *Memory {
	return &Memory{capacity: capacity, sequences: make([][]*cell, capacity.Sequences)}
}

// Share implements [kvcache.Memory].
func (m *Memory) Share(from, to, length int) {
	if len(m.sequences[to]) > 0 {
		panic(fmt.Sprintf("sequence %d would hold two histories", to))
	}
	if m.Recurrent && length != len(m.sequences[from]) {
		panic(fmt.Sprintf("sequence %d has no state at position %d", from, length))
	}
	for _, c := range m.sequences[from][:min(length, len(m.sequences[from]))] {
		c.owners++
		m.sequences[to] = append(m.sequences[to], c)
	}
}

// Truncate implements [kvcache.Memory].
func (m *Memory) Truncate(sequence, length int) {
	cells := m.sequences[sequence]
	length = min(length, len(cells))
	if m.Recurrent && length != 0 && length != len(cells) {
		panic(fmt.Sprintf("sequence %d cannot go back to position %d", sequence, length))
	}
	for _, c := range cells[length:] {
		m.disown(c)
	}
	m.sequences[sequence] = cells[:length]
}

func (m *Memory) disown(c *cell) {
	if c.owners--; c.owners == 0 {
		m.cells--
	}
}

// Decode gives a row its cell.
func (m *Memory) Decode(row kvcache.Row) {
	if m.cells++; m.cells > m.capacity.Cells {
		panic("no free cell")
	}
	if m.Recurrent && len(row.Sequences) > 1 {
		panic("a recurrent memory takes no coupled sequences")
	}
	history := m.sequences[row.Sequences[0]]
	c := &cell{token: row.Token, owners: len(row.Sequences)}
	for i, id := range row.Sequences {
		if len(m.sequences[id]) != row.Position || i > 0 && !slices.Equal(m.sequences[id], history) {
			panic(fmt.Sprintf("row %+v does not continue sequence %d of length %d", row, id, len(m.sequences[id])))
		}
		m.sequences[id] = append(m.sequences[id], c)
	}
}

// Tokens returns those in a sequence's cells, which are what its last row attended to.
func (m *Memory) Tokens(sequence int) []kvcache.Token {
	tokens := make([]kvcache.Token, len(m.sequences[sequence]))
	for i, c := range m.sequences[sequence] {
		tokens[i] = c.token
	}
	return tokens
}

// Used counts the cells and the sequences that are not empty.
func (m *Memory) Used() kvcache.Size {
	used := kvcache.Size{Cells: m.cells}
	for _, cells := range m.sequences {
		if len(cells) > 0 {
			used.Sequences++
		}
	}
	return used
}
