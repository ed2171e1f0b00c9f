package task

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
)

// Shuffled returns the questions, whose golds are canonical, with each one's options in an order that the seed draws.
func (t *Task) Shuffled(questions []dataset.Question, seed uint64) []dataset.Question {
	shuffled := make([]dataset.Question, len(questions))
	for i, q := range questions {
		shuffled[i] = t.reordered(q, drawOrder(q, seed))
	}
	return shuffled
}

// drawOrder gives each option a lot that no other question affects. The lot goes by the wording, so that
// a file may be sorted or cut. With a language it goes by the record's number, so that parallel files agree.
// A change to the lots changes the questions of every run that is resumed.
func drawOrder(q dataset.Question, seed uint64) (order []int) {
	var lots [][sha256.Size]byte
	question := sha256.Sum256([]byte(q.Text))
	for i, option := range q.Options {
		identity := fmt.Appendf(nil, "%d %x %s", seed, question, option)
		if q.Lang != "" {
			identity = fmt.Appendf(nil, "%d %d %d", seed, q.Number, i)
		}
		order, lots = append(order, i), append(lots, sha256.Sum256(identity))
	}
	slices.SortStableFunc(order, func(a, b int) int { return bytes.Compare(lots[a][:], lots[b][:]) })
	return order
}

// reordered puts the option order[i] in place i. The gold and the translation follow.
func (t *Task) reordered(q dataset.Question, order []int) dataset.Question {
	arrange := func(options []string) []string {
		arranged := slices.Clone(options)
		for place := range arranged {
			arranged[place] = options[order[place]]
		}
		return arranged
	}
	if place := slices.IndexFunc(order, func(i int) bool { return answer.Letter(i) == q.Gold }); place >= 0 && t.Answer.Of(q.Type).Type == answer.Letters {
		q.Gold = answer.Letter(place)
	}
	english := arrange(q.EnglishOptions)
	q.Translation = strings.TrimSuffix(q.Translation, optionLines(q.EnglishOptions)) + optionLines(english)
	q.Options, q.EnglishOptions = arrange(q.Options), english
	return q
}

// optionLines lists options by their letters, to follow a question.
func optionLines(options []string) (lines string) {
	for i, option := range options {
		lines += "\n" + label(answer.Letter(i)) + " " + option
	}
	return lines
}

// OrderedAs returns those of the questions that a run asked, with their options in the order that it showed.
// A question that it asked in several orders comes once in each.
func (t *Task) OrderedAs(asked, questions []dataset.Question) (ordered []dataset.Question) {
	spaced := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	wording := func(q dataset.Question) (key string, byText []int) {
		options := make([]string, len(q.Options))
		for i, option := range q.Options {
			options[i], byText = spaced(option), append(byText, i)
		}
		slices.SortStableFunc(byText, func(a, b int) int { return strings.Compare(options[a], options[b]) })
		slices.Sort(options)
		return fmt.Sprintf("%q %q", spaced(q.Text), options), byText
	}
	shown := map[string][][]int{}
	for _, q := range asked {
		if key, places := wording(q); !slices.ContainsFunc(shown[key], func(other []int) bool { return slices.Equal(other, places) }) {
			shown[key] = append(shown[key], places)
		}
	}
	for _, q := range questions {
		key, own := wording(q)
		for _, places := range shown[key] {
			order := make([]int, len(own))
			for rank, place := range places {
				order[place] = own[rank]
			}
			ordered = append(ordered, t.reordered(q, order))
		}
	}
	return ordered
}

var (
	refersToPlaces = regexp.MustCompile(`(?i:\b(?:all|none|both|neither|either) of the above\b)|^(?i:(?:both|neither|either) )?\(?[A-Ea-e]\)?(?:, \(?[A-Ea-e]\)?)*,? (?:and|or|nor) \(?[A-Ea-e]\)?\.?$`)
	listsOptions   = regexp.MustCompile(`(?is)(?:^|\s)\(?a\).*\s\(?b\)|\na[.:]\s.*\nb[.:]\s`)
)

// DecideShuffling decides whether the data's options are shuffled, given whether that is wanted,
// and tells of what its order, or another, would spoil.
func (t *Task) DecideShuffling(data dataset.Dataset, wanted bool) (notes []string, _ error) {
	t.Data.ShuffleOptions = wanted && slices.ContainsFunc(data.Questions, func(q dataset.Question) bool { return len(q.Options) > 0 })
	switch {
	case !wanted:
		return t.fixedPlaceWarning(data), nil
	case !t.Data.ShuffleOptions:
		return []string{"no question has options, so there are none to shuffle"}, nil
	}
	var referring []string
	for _, q := range data.Questions {
		if len(q.Options) > 0 && len(q.EnglishOptions) == 0 && listsOptions.MatchString(q.Translation) {
			return nil, data.Errorf(q, "the translation lists the options in its text, where they cannot be shuffled; give --translations a file with a column of them")
		}
		if slices.ContainsFunc(q.Options, refersToPlaces.MatchString) {
			referring = append(referring, q.ID)
		}
	}
	if len(referring) > 0 {
		notes = append(notes, fmt.Sprintf(`warning: %d of %d questions have an option such as "all of the above" or "A and B", whose meaning shuffling may change; the first is %s`,
			len(referring), len(data.Questions), referring[0]))
	}
	return notes, nil
}

// tooManyForChance is a run of one letter that four options give once in 16,384 files.
const tooManyForChance = 8

func (t *Task) fixedPlaceWarning(data dataset.Dataset) []string {
	place, count := -1, 0
	for _, q := range data.Questions {
		if q.Gold == "" || len(q.Options) == 0 {
			continue
		}
		own := slices.Index(q.Options, q.Gold)
		if t.Answer.Of(q.Type).Type == answer.Letters {
			own = int(q.Gold[0] - 'A')
		}
		if own < 0 || count > 0 && own != place {
			return nil
		}
		place, count = own, count+1
	}
	if count == 0 || count < tooManyForChance && !data.GoldIsAnOptionColumn {
		return nil
	}
	return []string{fmt.Sprintf("warning: the right option is always %s, so a model's liking for that place counts as accuracy; give --shuffle-options", answer.Letter(place))}
}
