package fakekv

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/stepbeam/stepbeam/kvcache"
)

const cellBytes = 4 // a cell's state is its token

// Splice implements [kvcache.Splicer].
func (m *Memory) Splice(from, to, length int) {
	shared, replaced := m.sequences[from][:length], m.sequences[to][:length]
	if !slices.EqualFunc(shared, replaced, func(a, b *cell) bool { return a.token == b.token }) {
		panic(fmt.Sprintf("sequences %d and %d differ below position %d", from, to, length))
	}
	for i, c := range shared {
		c.owners++
		m.disown(replaced[i])
		replaced[i] = c
	}
}

// StateSize is the number of bytes that SaveState writes.
func (m *Memory) StateSize(sequence int) int { return cellBytes * len(m.sequences[sequence]) }

// SaveState copies a sequence's cells into state.
func (m *Memory) SaveState(sequence int, state []byte) error {
	for i, c := range m.sequences[sequence] {
		binary.LittleEndian.PutUint32(state[cellBytes*i:], uint32(c.token))
	}
	return nil
}

// RestoreState gives an empty sequence new cells from a state of that many. Like
// llama.cpp, it accepts damage, and leaves cells behind if their number is wrong.
func (m *Memory) RestoreState(sequence, cells int, state []byte) error {
	for i := range min(cells, len(state)/cellBytes) {
		token := kvcache.Token(binary.LittleEndian.Uint32(state[cellBytes*i:]))
		m.Decode(kvcache.Row{Token: token, Position: i, Sequences: []int{sequence}})
	}
	if len(state) != cellBytes*cells {
		return errors.New("the state has the wrong number of cells")
	}
	return nil
}
