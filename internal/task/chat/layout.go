package chat

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/text/thought"
)

// A blank is the place of one message in a rendered conversation.
type blank struct {
	trimLeft, trimRight string // the characters that the template strips from the content
	after               string // what it writes between this content and the next
}

// whiteSpace is what Python's str.strip removes.
const whiteSpace = "\t\n\v\f\r\x1c\x1d\x1e\x1f \u0085\u00a0\u1680" +
	"\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000"

// Templates strip nothing, line breaks, or all white space. Each of these leaves
// something different of the pads.
var cutsets = []string{"", "\n", whiteSpace}

const leftPad, rightPad = "\n ", "\t\n"

// The two stand-ins for content hold what escaping, a change of case or a
// replacement would alter. They differ at both ends and in length, so markup
// that depends on the content differs too.
const (
	bareStandIn   = "Message %d has \"quotes\", <tags> & a \\,\n\n  an indented line and an É."
	paddedStandIn = "the second rendering gives message %d other words"
)

// layOut finds what the template writes before the first of some messages, and
// each message's blank. A last message by the user is followed by the generation prompt.
//
// Real content never reaches the template, which could take it for markup.
// Stand-ins are rendered twice: bare, to find the markup, and padded with white
// space, to find what is trimmed.
func (t *Template) layOut(roles []string) (form, error) {
	count := len(roles)
	texts, err := t.render(standIns(roles, bareStandIn), standIns(roles, leftPad+paddedStandIn+rightPad))
	if err != nil {
		return form{}, err
	}
	bare, err := cutAround(texts[0], bareStandIn, roles)
	if err != nil {
		return form{}, err
	}
	padded, err := cutAround(texts[1], paddedStandIn, roles)
	if err != nil {
		return form{}, err
	}

	blanks := make([]blank, count)
	for i := range count + 1 {
		before, after := rightPad, leftPad
		switch i {
		case 0:
			before = ""
		case count:
			after = ""
		}
		trimRight, trimLeft, ok := findTrims(before, bare[i], after, padded[i])
		if !ok {
			return form{}, badinput.Errorf("the chat template repeats or rewrites messages: what it writes around them depends on their text")
		}
		if i > 0 {
			blanks[i-1].trimRight, blanks[i-1].after = trimRight, bare[i]
		}
		if i < count {
			blanks[i].trimLeft = trimLeft
		}
	}
	question := &blanks[count-1]
	if roles[count-1] == Assistant {
		question = &blanks[count-2]
	}
	question.after = t.amendThoughtMarks(question.after)
	return form{bare[0], blanks}, nil
}

func standIns(roles []string, format string) conversation {
	c := conversation{AddGenerationPrompt: roles[len(roles)-1] == User}
	for i, role := range roles {
		c.Messages = append(c.Messages, Message{role, fmt.Sprintf(format, i)})
	}
	return c
}

// takingTurns returns the roles of count messages, of which the first is the user's.
func takingTurns(count int) []string { return slices.Repeat([]string{User, Assistant}, count)[:count] }

// cutAround returns the stretches of text before, between and after the stand-ins.
func cutAround(text, format string, roles []string) ([]string, error) {
	var stretches []string
	for i, role := range roles {
		before, after, found := strings.Cut(text, fmt.Sprintf(format, i))
		if !found {
			return nil, badinput.Errorf("the chat template drops, moves or rewrites message %d of %d, which is the %s's", i+1, len(roles), role)
		}
		stretches, text = append(stretches, before), after
	}
	return append(stretches, text), nil
}

// findTrims returns the cutsets for the pads before and after some markup that explain how the three were rendered.
func findTrims(before, markup, after, rendered string) (trimRight, trimLeft string, ok bool) {
	for _, trimRight := range cutsets {
		for _, trimLeft := range cutsets {
			if rendered == strings.TrimRight(before, trimRight)+markup+strings.TrimLeft(after, trimLeft) {
				return trimRight, trimLeft, true
			}
		}
	}
	return "", "", false
}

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
