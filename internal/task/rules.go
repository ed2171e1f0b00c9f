package task

import (
	"cmp"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/text/thought"
	"github.com/stepbeam/stepbeam/search"
)

// rules read one question's outputs. Knowing what sort of thing the gold is makes for a better reading, and so a
// fairer grade. But in a vote it would favour the chains that are of that sort, and flatter a vote against one chain.
type rules struct {
	graded answer.Rule
	voting answer.Rule // which knows nothing of the gold; nil if the other does not either
}

// rulesFor returns a question's rules for outputs in some languages.
func (r *Reader) rulesFor(q dataset.Question) func(languages ...string) rules {
	own, voting := r.Kind.For(q.Type, q.GoldWithUnit()), r.Kind.Voting()
	return func(languages ...string) rules {
		both := rules{graded: own.RuleIn(q.Options, languages...)}
		if own != voting && len(q.Options) == 0 {
			both.voting = voting.RuleIn(nil, languages...)
		}
		return both
	}
}

// read takes a conclusion of another type than the gold's for an answer too, since the model was not told the type.
func (r rules) read(from func(answer.Rule, string) (string, bool), text string) search.Reading {
	given, _ := from(r.graded, text)
	ballot := given
	if r.voting != nil {
		ballot, _ = from(r.voting, text)
	}
	if given = cmp.Or(given, ballot); ballot == given {
		ballot = ""
	}
	return search.Reading{Answer: search.Answer(given), Ballot: search.Answer(ballot)}
}

func (r rules) readProse(output string) search.Reading {
	return r.read(answer.Rule.FromProse, thought.Reply(output))
}
