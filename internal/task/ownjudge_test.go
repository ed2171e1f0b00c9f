package task

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/enginetest"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task/chat"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

// A promptRecorder notes the prompts that a judge is asked.
type promptRecorder struct {
	engine.Model
	texts  []string
	markup string
}

func (r *promptRecorder) Score(ctx context.Context, requests []engine.ScoreRequest) ([]engine.ScoreResult, error) {
	for _, request := range requests {
		r.texts = append(r.texts, request.Prompt.String())
		for _, part := range request.Prompt.Parts {
			if part.Markup {
				r.markup += part.Text
			}
		}
	}
	return r.Model.Score(ctx, requests)
}

// expectC has steps rated by a judge that always has the same odds, and returns what it was asked.
func expectC(t *testing.T, p *Prompter, odds map[string]float64, want float64, texts ...string) *promptRecorder {
	t.Helper()
	fake := enginetest.NewFake(enginetest.Options{Pieces: []string{" +", " -", " ки", " yes", "yes", " no"}, Next: func(string) map[string]float64 { return odds }})
	defer fake.Close()
	var chain search.Chain
	for _, text := range texts {
		chain.Steps = append(chain.Steps, search.Step{Text: text, P: 1})
	}
	judge := &promptRecorder{Model: fake}
	rated, _, err := search.Solver{Judge: judge}.Assess(t.Context(), p.Problem(dataset.Question{Text: "How many?"}), []search.Chain{chain})
	testkit.NoError(t, err)
	for _, step := range rated[0].Steps {
		if math.Abs(*step.C-want) > 1e-4 {
			t.Errorf("got C = %v, want %v", *step.C, want)
		}
	}
	return judge
}

var signs = map[string]float64{"+": 0.1, "-": 0.3, " +": 0.4, " -": 0.1, "?": 0.1}

func TestMathShepherdIsAskedInItsPublishedFormat(t *testing.T) {
	p := prompter(t, load(t, "gsm8k"), search.CoT)
	p.AskRewardModel(MathShepherd())
	asked := expectC(t, p, signs, 0.8, "One ки <end> two.\n", "\nStep 7: So 3.\n")
	const first = "How many? Step 1: One ки <end> two. ки"
	testkit.Equal(t, asked.texts, []string{first, first + "\nStep 2: So 3. ки"})
	testkit.Equal(t, asked.markup, " ки ки ки")
	prompts := p.Prompts(search.Beam, true, dataset.Question{Text: "Q"})
	testkit.Equal(t, [2]string{prompts.Judge, prompts.Labels}, [2]string{"Q Step 1: {earlier steps} ки\nStep 2: {new step} ки", " +, -"})
}

func TestRLHFlowIsAskedInItsPublishedFormat(t *testing.T) {
	template, err := chat.Parse(chat.Source{BOS: "<|begin_of_text|>", Text: "{{ bos_token }}{% for m in messages %}" +
		"<|start_header_id|>{{ m.role }}<|end_header_id|>\n\n{{ m.content }}<|eot_id|>{% endfor %}" +
		"{% if add_generation_prompt %}<|start_header_id|>assistant<|end_header_id|>\n\n{% endif %}"})
	testkit.NoError(t, err)
	format, err := RLHFlow(template)
	testkit.NoError(t, err)
	p := prompter(t, load(t, "gsm8k"), search.CoT)
	p.AskRewardModel(format)
	asked := expectC(t, p, signs, 0.25, "One <|eot_id|> two.\n", "\nSo 3.\n")
	const (
		user      = "<|start_header_id|>user<|end_header_id|>\n\n"
		assistant = "<|eot_id|><|start_header_id|>assistant<|end_header_id|>\n\n"
		first     = "<|begin_of_text|>" + user + "How many? One <|eot_id|> two." + assistant
	)
	testkit.Equal(t, asked.texts, []string{first, first + "+<|eot_id|>" + user + "So 3." + assistant})
	testkit.Equal(t, strings.Count(asked.markup, "<|eot_id|>"), 1+3) // the template's alone
}

func TestOwnWordingReplacesTheVerdictsInTheExamplesToo(t *testing.T) {
	for _, style := range []search.Style{search.CoT, search.PAL} {
		worded := func(question, labels string) (*Prompter, Prompts) {
			p, err := load(t, "gsm8k").PrompterFor(nil, search.Beam, Wording{Style: style, VerdictQuestion: question, VerdictLabels: labels})
			testkit.NoError(t, err)
			return p, p.Prompts(search.Beam, true, dataset.Question{Text: "Q"})
		}
		_, usual := worded("", "")
		_, relabelled := worded("", "yes,no")
		p, own := worded("Right? ", "yes, no")
		testkit.Equal(t, []string{usual.Labels, own.Labels}, []string{"", "yes,no"})
		testkit.Equal(t, relabelled.Judge, strings.NewReplacer("(A)", "(yes)", "(B)", "(no)").Replace(usual.Judge))
		testkit.Equal(t, own.Judge, strings.NewReplacer("?A)", "? yes", "?B)", "? no").Replace(fourLines.ReplaceAllString(usual.Judge, "Right?")))
		expectC(t, p, map[string]float64{" yes": 0.5, "yes": 0.1, " no": 0.2, "A": 0.2}, 0.6, "x = 1\n")
	}
}

func TestUnusableWordingIsRefused(t *testing.T) {
	for w, want := range map[Wording]string{
		{VerdictLabels: "yes"}:      "two words",
		{VerdictLabels: "a,b,c"}:    "two words",
		{VerdictLabels: "ok,"}:      "two words",
		{VerdictLabels: "a,not so"}: "two words",
		{VerdictLabels: "no,not"}:   "starts with the other",
		{VerdictQuestion: " \n"}:    "must be text",
	} {
		err := w.CheckVerdict()
		testkit.Equal(t, badinput.Is(err), true)
		testkit.Contains(t, fmt.Sprint(err), want)
	}
}
