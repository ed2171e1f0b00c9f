package remote

import (
	"errors"
	"regexp"
	"slices"
	"strings"
)

// A habit is a way in which servers differ without saying so. Each is found out
// once, on a short prompt whose rows are charged to no request.
type habit int

const (
	tempering habit = iota
	droppingSpaces
)

// tempers reports whether the server's log-probabilities are from after
// temperature. If so, halving it doubles the gaps between them.
func (o *openAI) tempers(t *task) (bool, error) {
	return o.habits.get(tempering, func() (bool, error) {
		var tops [2][]candidate
		for i, temperature := range []float64{1, 0.5} {
			c, err := o.probe(&task{ctx: t.ctx}, "1, 2, 3, 4,", object{"temperature": temperature})
			if err != nil {
				return false, err
			}
			if draws := c.draws(); len(draws) > 0 {
				tops[i] = draws[0].Top
			}
		}
		plain, cooled := tops[0], tops[1]
		last := min(len(plain), len(cooled), leastTop) - 1 // the second best may all but tie with the best
		if last < 1 || plain[0].LogProb-plain[last].LogProb < rounding {
			return o.model.OwnedBy == sgLang, nil
		}
		return cooled[0].LogProb-cooled[last].LogProb > 1.5*(plain[0].LogProb-plain[last].LogProb), nil
	})
}

var spacedWord = regexp.MustCompile(`^ \S`)

// dropsSpaces reports whether the names of tokens lack their leading space, as when SentencePiece
// decodes each by itself. A listed "A" may then be either token. seen is a reply with a draw.
func (o *openAI) dropsSpaces(t *task, seen completion) (bool, error) {
	return o.habits.get(droppingSpaces, func() (bool, error) {
		d := seen.draws()[0]
		switch {
		case seen.Choices[0].Text == " "+string(d.Text):
			return true, nil
		case slices.ContainsFunc(d.Top, func(c candidate) bool { return spacedWord.Match(c.Text) }):
			return false, nil
		}
		draws, err := o.echo(&task{ctx: t.ctx}, "Answer: A")
		if errors.Is(err, errNoEcho) {
			return false, nil
		}
		names, _ := joined(draws)
		return strings.HasSuffix(names, ":A"), err
	})
}
