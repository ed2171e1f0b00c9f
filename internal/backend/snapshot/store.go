// Package snapshot keeps the KV cells of preambles in a folder, which any number
// of processes may share.
//
// A snapshot only saves time. So no fault of a disk or a file is an error here:
// the preamble is then computed.
package snapshot

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"os"
	"sync"

	"github.com/stepbeam/stepbeam/kvcache"
)

// Memory is a KV cache whose sequences can be copied out and in.
type Memory interface {
	StateSize(sequence int) int
	SaveState(sequence int, state []byte) error
	RestoreState(sequence, cells int, state []byte) error
}

// Options says where snapshots are kept, and which of them fit a memory.
type Options struct {
	Dir      string
	MaxBytes int64  // of all the snapshots in Dir
	Identity string // everything but the tokens that decides what the cells hold
}

// A Store has the snapshots of one memory. It implements [backend.Snapshots].
type Store struct {
	memory   Memory
	folder   folder
	identity string
	writing  sync.WaitGroup
}

// A key names a snapshot by all that it depends on.
type key [sha256.Size]byte

// New returns a store. It touches no file until it is used.
func New(memory Memory, options Options) *Store {
	return &Store{memory: memory, folder: folder{options.Dir, options.MaxBytes}, identity: options.Identity}
}

func (s *Store) key(tokens []kvcache.Token) key {
	text := fmt.Appendf(nil, "%s%q", format, s.identity)
	for _, token := range tokens {
		text = binary.LittleEndian.AppendUint32(text, uint32(token))
	}
	return sha256.Sum256(text)
}

// Has reports whether there is a file for the tokens, sound or not.
func (s *Store) Has(tokens []kvcache.Token) bool {
	info, err := os.Stat(s.folder.path(s.key(tokens)))
	return err == nil && info.Mode().IsRegular()
}

// Restore gives an empty sequence the cells of the tokens, and reports whether it could.
func (s *Store) Restore(tokens []kvcache.Token, sequence int) bool {
	k := s.key(tokens)
	file, err := os.Open(s.folder.path(k))
	if err != nil {
		return false
	}
	defer file.Close()
	err = decode(file, k, s.folder.maxBytes, func(state []byte) error {
		return s.memory.RestoreState(sequence, len(tokens), state)
	})
	if err != nil {
		return false
	}
	s.folder.touch(k)
	s.folder.trim(0)
	return true
}

// Save copies out a sequence that holds exactly the tokens, and writes it in the background.
func (s *Store) Save(tokens []kvcache.Token, sequence int) {
	k, size := s.key(tokens), s.memory.StateSize(sequence)
	if int64(size) > s.folder.maxBytes {
		return
	}
	state, free, err := allocate(size)
	if err != nil {
		return
	}
	if err := s.memory.SaveState(sequence, state); err != nil {
		free()
		return
	}
	s.writing.Go(func() {
		defer free()
		_ = s.folder.write(k, int64(size), func(file *os.File) error { return encode(file, k, state) })
	})
}

// Wait returns when every snapshot saved so far is written, or given up.
func (s *Store) Wait() { s.writing.Wait() }
