package task

import (
	"slices"

	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/search"
)

// Prompts are the texts that a method shows its models.
type Prompts struct {
	Generator string   `json:"generator"`
	Judge     string   `json:"judge,omitempty"`   // with a placeholder for the steps
	Labels    string   `json:"labels,omitempty"`  // the judge's, as in "yes,no", unless they are A and B
	Further   []string `json:"further,omitempty"` // the generator's in a second turn, or for other languages
}

// Prompts returns what a method's models see of some questions: every different prompt
// of the generator's, and if it is judged, the judge's for the first.
func (p *Prompter) Prompts(method search.Method, judged bool, questions ...dataset.Question) (prompts Prompts) {
	var texts []string
	for _, q := range questions {
		problem := p.Problem(q).For(method)
		for start, prompt := range problem.Prompts {
			if texts = appendNew(texts, prompt.String()+problem.Opening); problem.Prelude != nil {
				texts = appendNew(texts, problem.Prelude.Then(start, "{first reply}").String())
			}
		}
	}
	if len(texts) > 0 {
		prompts.Generator, prompts.Further = texts[0], append(prompts.Further, texts[1:]...)
	}
	if judged {
		prompts.Judge, prompts.Labels = p.JudgePrompt(questions[0]), p.JudgeLabels()
	}
	return prompts
}

// JudgePrompt returns what the judge sees of a question, with placeholders for the steps.
func (p *Prompter) JudgePrompt(q dataset.Question) string {
	steps := []search.Step{{Text: p.layout.indent + "{earlier steps}\n"}, {Text: p.layout.indent + "{new step}\n"}}
	prompt, _ := p.Problem(q).Judge(search.Chain{Steps: steps}) // ours only joins text, and [RLHFlow] has tried this much
	return prompt.String()
}

// JudgeLabels returns [Prompts.Labels].
func (p *Prompter) JudgeLabels() string {
	if labels := p.labels(); labels != usualLabels {
		return labels.Good + "," + labels.Bad
	}
	return ""
}

func (p *Prompter) labels() search.Labels {
	if p.reward != nil {
		return p.reward.labels
	}
	return p.verdict.labels
}

// Placeholders returns a question for each way in which these are put, with nothing of their own text.
func Placeholders(questions []dataset.Question) (placeholders []dataset.Question) {
	seen := map[[2]string]bool{}
	for _, q := range questions {
		placeholder := dataset.Question{Text: "{question}", Lang: q.Lang}
		if q.Translation != "" {
			placeholder.Translation = "{translation}"
		}
		if way := [2]string{q.Lang, placeholder.Translation}; !seen[way] {
			seen[way], placeholders = true, append(placeholders, placeholder)
		}
	}
	return placeholders
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
