package task

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/task/chat"
	"github.com/stepbeam/stepbeam/search"
)

// A RewardFormat is how a process reward model was trained to be asked. Its prompt ends
// where the last step's label goes, so nothing that a text spells can move that place.
type RewardFormat struct {
	prompt func(question string, steps []string) (engine.Prompt, error)
	labels search.Labels
}

// AskRewardModel has the judge asked in a format, with no examples. With nil, it is asked for verdicts.
func (p *Prompter) AskRewardModel(format *RewardFormat) { p.reward = format }

func (p *Prompter) stepsForReward(c search.Chain) (steps []string) {
	for _, step := range c.Steps {
		steps = append(steps, strings.TrimSpace(p.shownToJudge(search.Chain{Steps: []search.Step{step}})))
	}
	return steps
}

// RLHFlow returns the format of prm_evaluate.py in RLHFlow/RLHF-Reward-Modeling, in the model's own template.
// Each step is a user's turn, the first after the question, and the earlier ones were all answered as good.
func RLHFlow(template *chat.Template) (*RewardFormat, error) {
	dialogue, labels := template.Dialogue(), search.Labels{Good: "+", Bad: "-", Trained: true}
	prompt := func(question string, steps []string) (engine.Prompt, error) {
		messages := []chat.Message{{Role: chat.User, Content: question + " " + steps[0]}}
		for _, step := range steps[1:] {
			messages = append(messages, chat.Message{Role: chat.Assistant, Content: labels.Good}, chat.Message{Role: chat.User, Content: step})
		}
		return dialogue.Prompt(messages)
	}
	_, err := prompt("", []string{"", ""}) // a template that takes no conversation fails before any question does
	return &RewardFormat{prompt, labels}, err
}

var stepNumber = regexp.MustCompile(`^Step \d+:\s*`)

// MathShepherd returns the format of the model card of peiyi9979/math-shepherd-mistral-7b-prm.
// The card's tag and labels are the tokens that start with a space: 12902, 648 and 387.
func MathShepherd() *RewardFormat {
	prompt := func(question string, steps []string) (engine.Prompt, error) {
		prompt, gap := engine.Text(question), " "
		for i, step := range steps {
			prompt, gap = prompt.Append(fmt.Sprintf("%sStep %d: %s", gap, i+1, stepNumber.ReplaceAllString(step, ""))), "\n"
			prompt.Parts = append(prompt.Parts, engine.Part{Text: " ки", Markup: true})
		}
		return prompt, nil
	}
	return &RewardFormat{prompt, search.Labels{Good: " +", Bad: " -", Trained: true}}
}
