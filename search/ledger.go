package search

import (
	"math"

	"github.com/stepbeam/stepbeam/engine"
)

// A ledger counts the rows that one question's calls to a model would need with a roomy cache
// to themselves, in which only the preambles lie. It follows the rules of [engine.Scope], and
// sees nothing but the question's own requests and draws, so no other work can move its count.
type ledger struct {
	kept    map[*engine.Scope]map[prefix]bool // what each scope's latest call used
	keepers map[prefix]int                    // how many scopes keep it
}

// A prefix is the hash of a sequence so far.
type prefix uint64

// then mixes as SplitMix64 does.
func (p prefix) then(next int32) prefix {
	p += 0x9e3779b97f4a7c15 + prefix(next)<<32
	p = (p ^ p>>30) * 0xbf58476d1ce4e5b9
	p = (p ^ p>>27) * 0x94d049bb133111eb
	return p ^ p>>31
}

func (p prefix) thenBytes(text string) prefix {
	for i := range len(text) {
		p = p.then(int32(text[i]))
	}
	return p
}

// A need is the end of a prefix, after the preamble, that a request must have in the cache.
type need struct {
	scope  *engine.Scope
	prefix prefix
	rows   float64 // 1 for a token, and a share of one for a byte
	logits bool    // the cache holds none, so the row is computed even if it is kept
}

// charge returns the rows of one call.
func (l *ledger) charge(needs []need) int {
	for scope := range l.kept {
		if scope.Closed() {
			l.release(scope)
		}
	}
	rows, paid, used := 0.0, map[prefix]bool{}, map[*engine.Scope]map[prefix]bool{}
	for _, n := range needs {
		if n.rows > 0 && !paid[n.prefix] && (n.logits || l.keepers[n.prefix] == 0) {
			rows, paid[n.prefix] = rows+n.rows, true
		}
		if used[n.scope] == nil {
			used[n.scope] = map[prefix]bool{}
		}
		used[n.scope][n.prefix] = true
	}
	for scope, prefixes := range used {
		l.keep(scope, prefixes)
	}
	return int(math.Round(rows))
}

func (l *ledger) keep(scope *engine.Scope, prefixes map[prefix]bool) {
	if l.kept == nil {
		l.kept, l.keepers = map[*engine.Scope]map[prefix]bool{}, map[prefix]int{}
	}
	l.release(scope)
	l.kept[scope] = prefixes
	for p := range prefixes {
		l.keepers[p]++
	}
}

func (l *ledger) release(scope *engine.Scope) {
	for p := range l.kept[scope] {
		if l.keepers[p]--; l.keepers[p] == 0 {
			delete(l.keepers, p)
		}
	}
	delete(l.kept, scope)
}
