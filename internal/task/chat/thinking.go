package chat

import (
	"strings"

	"github.com/stepbeam/stepbeam/internal/text/thought"
)

// Marks returns those that enclose the model's thoughts, if its template knows of any.
func (t *Template) Marks() (_ thought.Marks, thinks bool) { return thought.MarksOf(t.source.Text) }

// Thinking returns the template with its thinking switched on. Its frames end where a thought
// would open, so whatever follows must start with the opening mark.
func (t *Template) Thinking() *Template {
	thinking := *t
	thinking.thinking = true
	return &thinking
}

// amendThoughtMarks changes what the template writes between the last question and its reply.
// Some templates open a thought whatever they are told, and some leave that to the model.
func (t *Template) amendThoughtMarks(before string) string {
	marks, thinks := t.Marks()
	end, open := thought.Last(before, false)
	switch {
	case !thinks:
	case t.thinking:
		before, _, _ = strings.Cut(before, marks.Open)
	case open:
		return before + marks.Close + marks.Gap
	case end == 0 && !strings.HasSuffix(before, marks.Reply):
		return before + marks.Reply
	}
	return before
}
