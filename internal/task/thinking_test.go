package task

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/engine/enginetest"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task/chat"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/text/thought"
	"github.com/stepbeam/stepbeam/search"
)

const qwen3 = "Qwen-Qwen3-0.6B"

// published returns one of the templates that come with llama.cpp.
func published(t *testing.T, name string) *chat.Template {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(os.Getenv("STEPBEAM_LLAMA_TEMPLATES"), name+".jinja"))
	if err != nil {
		t.Skipf("needs llama.cpp's models/templates in $STEPBEAM_LLAMA_TEMPLATES, which make sets: %v", err)
	}
	template, err := chat.Parse(chat.Source{Text: string(text)})
	testkit.NoError(t, err)
	return template
}

func thinker(t *testing.T, template *chat.Template, think Think) *Prompter {
	t.Helper()
	p := prompter(t, small(t), search.CoT)
	testkit.NoError(t, p.Chat(template, template))
	if think == ThinkSearch {
		_, err := p.Think(template)
		testkit.NoError(t, err)
	}
	return p
}

// reciter returns a model that writes a reply byte by byte, and judges every step correct unless it is in a thought.
// Asked for its answer after the whole reply, it says 4.
func reciter(t *testing.T, reply string) *enginetest.Fake {
	f := enginetest.NewFake(enginetest.Options{Next: func(text string) map[string]float64 {
		_, written, _ := strings.Cut(text[strings.LastIndex(text, "<|im_start|>"):], "assistant\n")
		_, thinking := thought.Last(text, false)
		written = strings.TrimPrefix(written, "<think>\n\n</think>\n\n")
		script := reply
		if strings.HasPrefix(written, reply+"\n</think>") {
			script += "\n</think>\n\nSo the answer is 4."
		}
		switch rest := strings.TrimPrefix(script, written); {
		case strings.HasSuffix(text, "Verdict: (") && !thinking:
			return map[string]float64{"A": 1}
		case rest == "":
			return map[string]float64{enginetest.End: 1}
		default:
			return map[string]float64{rest[:1]: 1}
		}
	}})
	t.Cleanup(func() { f.Close() })
	return f
}

func TestThoughtsUnderQwen3sTemplate(t *testing.T) {
	template := published(t, qwen3)
	for _, c := range []struct {
		reply     string
		maxTokens int
		answer    search.Answer
		status    search.Status
	}{
		{"<think>\na\n\nb</think>4", 99, "4", search.Answered},
		{"<think>\nSo the answer is 7.\nQuestion: is it?\n\nNo.\n</think>\n\nSo the answer is 4.\nOr 5.", 99, "4", search.Answered},
		{"<think>\nmaybe 7, or else 8, or 9", 16, "", search.CutOff},
		{"<think>\nmaybe 7", 99, "4", search.Answered},
	} {
		for _, think := range []Think{ThinkSearch, ThinkOff} { // with which a model may open a thought all the same
			problem := thinker(t, template, think).Problem(dataset.Question{Text: "2 + 2?"})
			for _, method := range []search.Method{search.Beam, search.Greedy, search.SelfConsistency, search.Frugal} {
				for _, step := range []search.StepSize{search.Line, search.Paragraph} {
					solver := search.Solver{Generator: reciter(t, c.reply), Settings: search.DefaultSettings()}
					s := &solver.Settings
					s.Method, s.Step, s.MaxTokens, s.Samples, s.Beams = method, step, c.maxTokens, 2, 1
					result, err := solver.Solve(t.Context(), problem)
					testkit.NoError(t, err)
					if result.Answer != c.answer || result.Status != c.status || !strings.HasPrefix(result.Chain.Text(), "<think>") {
						t.Errorf("%q by %s, --think %s, --step %s: got %+v", c.reply, method, think, step, result)
					}
					for _, step := range result.Chain.Steps {
						if step.C != nil && *step.C < 0.99 {
							t.Errorf("the judge was inside a thought at %q", step.Text)
						}
					}
				}
			}
		}
	}
}

func TestPublishedTemplatesThinkOnlyWhenAsked(t *testing.T) {
	for name, endings := range map[string][2]string{
		qwen3:                      {"assistant\n<think>\n\n</think>\n\n", "assistant\n<think>\n"},
		"Qwen3.5-4B":               {"assistant\n<think>\n\n</think>\n\n", "assistant\n<think>\n"},
		"HuggingFaceTB-SmolLM3-3B": {"assistant\n<think>\n\n</think>\n", "assistant\n<think>\n"},
		"MiniMax-M2":               {"ai\n<think>\n</think>\n\n", "ai\n<think>\n"},
		"google-gemma-4-31B-it":    {"model\n<|channel>thought\n<channel|>", "model\n<|channel>thought\n"},
		"openai-gpt-oss-120b":      {"<|start|>assistant<|channel|>final<|message|>", "<|start|>assistant<|channel|>analysis<|message|>"},
	} {
		template := published(t, name)
		for i, think := range []Think{ThinkOff, ThinkSearch} {
			prompts := thinker(t, template, think).Prompts(search.Beam, true, dataset.Question{Text: "Q"})
			if _, open := thought.Last(prompts.Judge, false); open || !strings.HasSuffix(prompts.Generator, endings[i]) {
				t.Errorf("%s, --think %s: got %+v", name, think, prompts)
			}
		}
	}
}

func TestThinkingIsRefusedWhereItCannotWork(t *testing.T) {
	for want, c := range map[string]struct {
		marks string
		style search.Style
	}{"has no thinking": {"", search.CoT}, "needs --style cot": {"{# <think> #}", search.PAL}} {
		template, err := chat.Parse(chat.Source{Text: c.marks + "{% for m in messages %}[{{ m.content }}]{% endfor %}"})
		testkit.NoError(t, err)
		if _, err := prompter(t, small(t), c.style).Think(template); !badinput.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
