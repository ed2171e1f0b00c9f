package kvcache

// A Splicer is a [Memory] into which a [Tree] can restore preambles.
type Splicer interface {
	Memory
	// Splice takes from the sequence to its cells at positions below length, and
	// gives it those of from instead. Both hold the same tokens there.
	Splice(from, to, length int)
}

// Save calls read with a sequence that holds exactly the branch's cells, unless
// the branch is empty or no sequence can be spared. No rows may be queued.
func (t *Tree) Save(id Branch, read func(sequence int)) {
	b := t.branches[id]
	switch {
	case b.at == t.root || !t.Reserve(id, 0):
	case b.at.isLeaf():
		read(b.at.sequence)
	default:
		sequence := t.fork(b.at)
		read(sequence)
		t.release(sequence)
	}
}

// Restore caches a preamble without queuing rows, and reports whether it did.
// The branch must hold a proper prefix of the preamble. It does not move, but can
// then follow the rest. No rows may be queued, and the memory must be a [Splicer].
//
// write must give an empty sequence a new cell for each token of the preamble, or
// report failure. So Restore needs room for them all, which it finds as Reserve
// does, and only afterwards frees those that the branch had already.
func (t *Tree) Restore(id Branch, preamble []Token, write func(sequence int) bool) bool {
	memory, ok := t.memory.(Splicer)
	if !ok || !t.evictFor(len(preamble), func() bool { return true }) {
		return false
	}
	sequence := pop(&t.free)
	if !write(sequence) {
		t.release(sequence)
		return false
	}
	parent := t.branches[id].at
	if parent != t.root {
		memory.Splice(parent.anySequence(), sequence, parent.end)
	}
	if parent.isLeaf() {
		t.release(parent.sequence)
	}
	leaf := t.grow(parent, preamble[parent.end:], sequence)
	leaf.preamble = true
	t.touch(leaf)
	return true
}
