package search

import (
	"maps"
	"slices"

	"github.com/stepbeam/stepbeam/engine"
)

// beginQuestion makes the attempt's calls one question. Its end frees what they left cached.
func (a *attempt) beginQuestion() (end func()) {
	question, endQuestion := engine.BeginQuestion()
	a.question = question
	return func() {
		a.lazyScopes.keepOnly(nil)
		a.judgeScope.Close()
		a.generatorScope.Close()
		endQuestion()
	}
}

// scopesByText keeps the judge's rows for each chain in a scope of its own. A
// scope keeps only what its latest call used, so with a single one, the second
// call of a step would lose the rows of the first, and the first those of the
// parents that only the second continues.
type scopesByText map[string]*engine.Scope

func (s scopesByText) of(text string) *engine.Scope {
	if s[text] == nil {
		s[text] = new(engine.Scope)
	}
	return s[text]
}

// keepOnly closes the scopes of all other texts. Their order can decide what a full cache
// evicts later, so it must not be the map's.
func (s scopesByText) keepOnly(texts []string) {
	kept := map[string]bool{}
	for _, text := range texts {
		kept[text] = true
	}
	for _, text := range slices.Sorted(maps.Keys(s)) {
		if !kept[text] {
			s[text].Close()
			delete(s, text)
		}
	}
}

// parentsAwaited returns the texts of the parents of the candidates that await a verdict.
func parentsAwaited(candidates []Chain) (texts []string) {
	for _, c := range candidates {
		if c.awaitsVerdict() {
			texts = append(texts, Chain{Steps: c.Steps[:c.inherited]}.Text())
		}
	}
	return texts
}
