package server

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/chat"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/text/thought"
	"github.com/stepbeam/stepbeam/search"
)

// Prompts say how a client's text reaches the models. It is never part of a
// preamble, so none of it stays in a cache or goes into a snapshot.
type Prompts struct {
	// Task, if not nil, takes each conversation for its question. All other requests
	// are open: the generator sees the client's text alone, and ends when it likes.
	Task *task.Prompter
	// General words the judge's prompts for open requests. Its style is prose.
	General *task.Prompter
	// Dialogue writes open conversations. If it is nil, they are plain transcripts.
	Dialogue *chat.Dialogue
	Marks    thought.Marks // of the generator's thoughts, if it has any
	Think    bool          // an open reply starts with a thought
}

// A built question is a problem, and the way from its chains to replies.
type built struct {
	problem search.Problem
	task    *task.Prompter // nil if it is open
	wording
}

func (p Prompts) isTask(kind api) bool { return p.Task != nil && kind == chatAPI }

// build returns the request's conversation, or each of its prompts.
func (p Prompts) build(r *request) (questions []built, _ error) {
	if r.api == chatAPI {
		question, err := p.buildConversation(r.messages, wording{stops: r.stops, marks: p.Marks, trims: true})
		return []built{question}, err
	}
	for _, prompt := range r.prompts {
		questions = append(questions, p.open(engine.Text(prompt), prompt, wording{stops: r.stops}))
	}
	return questions, nil
}

func (p Prompts) buildConversation(messages []chat.Message, w wording) (built, error) {
	question := asQuestion(messages)
	if p.Task != nil {
		return built{problem: p.Task.Problem(dataset.Question{Text: question}), task: p.Task, wording: w}, nil
	}
	begun := messages[len(messages)-1].Role == chat.Assistant // the reply goes on from that message
	w.trims = !begun
	if p.Dialogue == nil {
		prompt := transcript(messages)
		if !begun {
			prompt += "\n" + speakers[chat.Assistant]
		}
		w.stops = append(slices.Clip(w.stops), "\n"+speakers[chat.User])
		return p.open(engine.Text(prompt), question, w), nil
	}
	prompt, err := p.Dialogue.Prompt(messages)
	open := p.open(prompt, question, w)
	if p.Think && !begun {
		open.problem.Opening = p.Marks.Open + p.Marks.Lead
	}
	return open, err
}

func (p Prompts) open(prompt engine.Prompt, question string, w wording) built {
	judged := p.General.Problem(dataset.Question{Text: question})
	return built{wording: w, problem: search.Problem{
		Question: question,
		Style:    search.CoT,
		Prompts:  []engine.Prompt{prompt},
		Judge:    judged.Judge,
		Labels:   judged.Labels,
		Read: func(_ context.Context, c search.Chain) (search.Reading, error) {
			return search.Reading{Answer: search.Answer(voteKey(w.whole(c.Text()).content))}, nil
		},
		Equal: func(_ context.Context, a, b search.Answer) (bool, error) {
			return sameVoteKey(string(a), string(b)), nil
		},
	}}
}

var (
	anyText   = answer.Kind{Type: answer.Texts}.Rule(nil)
	anyNumber = answer.Kind{Type: answer.Numbers}.Rule(nil)
	figure    = regexp.MustCompile(`(?:\B-)?\b\d+(?:[.,/]\d+)*`)
)

// voteKey returns what a reply on an unknown subject votes for: the answer that it states,
// or else the last number of its last line, or else that line. Only a blank reply has none.
func voteKey(reply string) string {
	lines := strings.Split(strings.TrimSpace(reply), "\n")
	for _, line := range slices.Backward(lines) {
		if answer.Concludes(line) {
			if stated, ok := anyText.FromProse(line); ok {
				return stated
			}
		}
	}
	last := lines[len(lines)-1]
	if figures := figure.FindAllString(last, -1); figures != nil {
		return figures[len(figures)-1]
	}
	return last
}

func sameVoteKey(a, b string) bool {
	x, firstIsNumber := anyNumber.FromValue(a)
	y, secondIsNumber := anyNumber.FromValue(b)
	if firstIsNumber && secondIsNumber {
		return anyNumber.Equal(x, y)
	}
	return a == b || anyText.Equal(a, b)
}
