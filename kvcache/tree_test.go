package kvcache_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/stepbeam/stepbeam/internal/backend/fakekv"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/kvcache"
)

// A bench is a tree over a simulated memory. It takes words for tokens.
type bench struct {
	*kvcache.Tree
	memory *fakekv.Memory
}

func newBench(cells, sequences int) bench {
	size := kvcache.Size{Cells: cells, Sequences: sequences}
	memory := fakekv.New(size)
	return bench{kvcache.NewTree(memory, kvcache.Options{Capacity: size}), memory}
}

// queue extends a branch, and returns the row of its last token or -1 if there is no room.
func (b bench) queue(branch kvcache.Branch, word string) int {
	tokens := []kvcache.Token(word)
	tokens = tokens[b.Follow(branch, tokens):]
	if len(tokens) > 0 && !b.Reserve(branch, len(tokens)) {
		return -1
	}
	b.Append(branch, tokens)
	return b.WantLogits(branch)
}

// decode returns what each queued row attended to.
func (b bench) decode() (histories []string) {
	for _, row := range b.Flush() {
		b.memory.Decode(row)
		histories = append(histories, string(b.memory.Tokens(row.Sequences[0])))
	}
	return histories
}

// compute decodes a word in a new branch, and returns the branch and the number of rows.
func (b bench) compute(word string) (kvcache.Branch, int) {
	branch := b.Open()
	b.queue(branch, word)
	return branch, len(b.decode())
}

func (b bench) cached(word string) int {
	branch := b.Open()
	defer b.Close(branch)
	return b.Follow(branch, []kvcache.Token(word+"?"))
}

// restore offers the tree a preamble that continues a branch. Its state lacks the last bytes.
func (b bench) restore(branch kvcache.Branch, preamble string, lacking int) bool {
	source := newBench(len(preamble), 1)
	computed, _ := source.compute(preamble)
	state := source.save(computed)
	return b.Restore(branch, []kvcache.Token(preamble), func(sequence int) bool {
		return b.memory.RestoreState(sequence, len(preamble), state[:len(state)-lacking]) == nil
	})
}

func (b bench) save(branch kvcache.Branch) (state []byte) {
	b.Save(branch, func(sequence int) {
		state = make([]byte, b.memory.StateSize(sequence))
		_ = b.memory.SaveState(sequence, state)
	})
	return state
}

func TestARestoredPreambleSharesItsCachedPrefix(t *testing.T) {
	b := newBench(9, 2)
	b.compute("abcx")
	branch := b.Open()
	b.Follow(branch, []kvcache.Token("abcde"))
	if b.restore(branch, "abcdef", 0) || b.restore(branch, "abcde", 1) || b.memory.Used() != (kvcache.Size{Cells: 4, Sequences: 1}) {
		t.Fatalf("a preamble without room, or a short state, left %+v", b.memory.Used())
	}
	if !b.restore(branch, "abcde", 0) {
		t.Fatal("a preamble that fits was refused")
	}
	if b.Close(branch); b.cached("abcde") != 5 || b.memory.Used().Cells != 6 {
		t.Errorf("found %d tokens in %+v, want 5 in 6 cells", b.cached("abcde"), b.memory.Used())
	}
}

func TestOneBatchComputesASharedPrefixOnce(t *testing.T) {
	b := newBench(100, 4)
	var rows []int
	for _, word := range []string{"abcx", "abcy", "az", "abcx", "ab"} {
		rows = append(rows, b.queue(b.Open(), word))
	}
	if got, want := b.decode(), []string{"a", "ab", "abc", "abcx", "abcy", "az"}; !slices.Equal(got, want) {
		t.Errorf("decoded %q, want %q", got, want)
	}
	if want := []int{3, 4, 5, 3, 1}; !slices.Equal(rows, want) {
		t.Errorf("logits are in rows %v, want %v", rows, want)
	}
}

func TestACachedPromptDecodesOnlyItsLastTokenAgain(t *testing.T) {
	b := newBench(100, 4)
	b.compute("abcd")
	again, rows := b.compute("abc")
	if rows != 1 {
		t.Errorf("decoded %d rows, want 1", rows)
	}
	b.queue(again, "xy")
	b.decode()
	if b.cached("abcd") != 4 || b.cached("abcxy") != 5 {
		t.Errorf("found %d and %d tokens under the two copies of c, want 4 and 5", b.cached("abcd"), b.cached("abcxy"))
	}
}

func TestEvictionTakesTheOldestParkedBranchAndPreamblesLast(t *testing.T) {
	b := newBench(12, 8)
	preamble, _ := b.compute("pppq")
	b.KeepPreamble(preamble, 3)
	b.Close(preamble)
	for _, word := range []string{"ooo", "nnn"} {
		branch, _ := b.compute(word)
		b.Park(branch)
	}
	live, _ := b.compute("lll")

	for _, want := range [][]int{{3, 0, 3}, {3, 0, 0}, {0, 0, 0}} {
		b.queue(live, "lll")
		b.decode()
		if got := []int{b.cached("ppp"), b.cached("ooo"), b.cached("nnn")}; !slices.Equal(got, want) {
			t.Fatalf("the preamble, the old and the new branch have %v cells, want %v", got, want)
		}
	}
	if b.Reserve(b.Open(), 1) {
		t.Error("took a cell from a branch in use")
	}
}

// Random batches of forks, parks, closes and snapshots in a small memory: each row must
// see exactly its own branch, and the tree's counts must be the memory's.
func TestRandomTrees(t *testing.T) {
	testkit.SeedProperties(t, 1000)
	rapid.Check(t, func(t *rapid.T) {
		cells, sequences := rapid.IntRange(1, 40).Draw(t, "cells"), rapid.IntRange(1, 6).Draw(t, "sequences")
		b := newBench(cells, sequences)
		texts := map[kvcache.Branch]string{}
		var live, parked []kvcache.Branch
		take := func(t *rapid.T, list *[]kvcache.Branch) kvcache.Branch {
			if len(*list) == 0 {
				t.Skip()
			}
			i := rapid.IntRange(0, len(*list)-1).Draw(t, "branch")
			branch := (*list)[i]
			*list = slices.Delete(*list, i, i+1)
			return branch
		}
		t.Repeat(map[string]func(*rapid.T){
			"open":         func(*rapid.T) { live = append(live, b.Open()) },
			"close":        func(t *rapid.T) { b.Close(take(t, &live)) },
			"close parked": func(t *rapid.T) { b.Close(take(t, &parked)) },
			"park": func(t *rapid.T) {
				branch := take(t, &live)
				b.KeepPreamble(branch, rapid.IntRange(0, 3).Draw(t, "preamble"))
				b.Park(branch)
				parked = append(parked, branch)
			},
			"save": func(t *rapid.T) {
				branch := take(t, &live)
				live = append(live, branch)
				text, hadRoom := texts[branch], b.Used().Sequences < sequences
				alone := newBench(len(text), 1)
				want := alone.Open()
				if text != "" {
					want, _ = alone.compute(text)
				}
				if state := b.save(branch); (hadRoom || state != nil) && !slices.Equal(state, alone.save(want)) {
					t.Fatalf("%q was saved as %v", text, state)
				}
			},
			"restore": func(t *rapid.T) {
				branch := take(t, &live)
				live = append(live, branch)
				preamble := texts[branch] + rapid.StringMatching("[ab]{1,4}").Draw(t, "rest")
				lacking := rapid.SampledFrom([]int{0, 0, 1}).Draw(t, "lacking")
				hadRoom := b.Used().Cells+len(preamble) <= cells && b.Used().Sequences < sequences
				restored := b.restore(branch, preamble, lacking)
				if restored && (lacking > 0 || b.cached(preamble) != len(preamble)) || !restored && hadRoom && lacking == 0 {
					t.Fatalf("restoring %q less %d bytes gave %v, and %d cells", preamble, lacking, restored, b.cached(preamble))
				}
			},
			"batch": func(t *rapid.T) {
				rows := map[kvcache.Branch]int{}
				live = slices.DeleteFunc(live, func(branch kvcache.Branch) bool {
					word := rapid.StringMatching("[ab]{1,3}").Draw(t, "word")
					row := b.queue(branch, word)
					if row < 0 {
						b.Close(branch)
					} else {
						rows[branch], texts[branch] = row, texts[branch]+word
					}
					return row < 0
				})
				histories := b.decode()
				for branch, row := range rows {
					if histories[row] != texts[branch] {
						t.Fatalf("%q got the logits of %q", texts[branch], histories[row])
					}
				}
			},
			"": func(t *rapid.T) {
				if err := b.Check(); err != nil || b.Used() != b.memory.Used() {
					t.Fatalf("%v; the tree counts %+v, and the memory %+v", err, b.Used(), b.memory.Used())
				}
			},
		})
		for _, branch := range slices.Concat(live, parked) {
			b.Close(branch)
		}
		if b.Clear(); b.memory.Used() != (kvcache.Size{}) {
			t.Fatalf("leaked %+v", b.memory.Used())
		}
	})
}
