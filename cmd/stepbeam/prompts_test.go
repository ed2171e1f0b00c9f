package main

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/llama"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
	"github.com/stepbeam/stepbeam/search"
)

func TestEveryQuestionLeavesLlama2RoomForAChain(t *testing.T) {
	t.Parallel()
	model, err := llama.Open(testmodel.Llama2(t), llama.Options{Context: 256, Threads: 1})
	testkit.NoError(t, err)
	defer model.Close()
	length := func(text string) int {
		tokens, err := model.Tokenize(engine.Text(text))
		testkit.NoError(t, err)
		return len(tokens)
	}
	for _, name := range slices.DeleteFunc(task.Names(), func(name string) bool { return name == "custom" }) {
		benchmark, err := task.Load(name)
		testkit.NoError(t, err)
		data, err := benchmark.Read(testkit.Shared(t, "benchmarks"))
		testkit.NoError(t, err)
		lengths := map[string]int{}
		for _, q := range data.Questions {
			lengths[q.ID] = length(q.Text + strings.Join(q.Options, "\n"))
		}
		longest := slices.MaxFunc(data.Questions, func(a, b dataset.Question) int { return cmp.Compare(lengths[a.ID], lengths[b.ID]) })

		styles, most := []search.Style{search.CoT}, 0
		if benchmark.Style == search.PAL {
			styles = append(styles, search.PAL, search.PoT)
		}
		for _, style := range styles {
			prompter, err := benchmark.Prompter(task.Plan{}, style, "")
			testkit.NoError(t, err)
			prompts := prompter.Prompts(search.Beam, true, longest)
			most = max(most, length(prompts.Generator), length(prompts.Judge), length(prompter.Prompts(search.Direct, false, longest).Generator))
		}
		t.Logf("%s: %d tokens", name, most)
		if most+search.DefaultSettings().MaxTokens > 4096 {
			t.Errorf("%s: question %s takes a prompt of %d tokens", name, longest.ID, most)
		}
	}
}

// The judge has a token for each byte and one for "ab", so its token count shows that it was the one to read the prompt.
func TestAJudgeMayHaveAnotherTokenizer(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	writeFile(t, u.file("bare.yaml"), "examples: []\njudge: {prose: []}\nanswer: {type: number}\nstyle: cot")
	stdout, _ := u.run(0, "", on(testmodel.SmolLM2(t, "f16"),
		"ask 2+4? --task bare.yaml --json --temperature 0 --beams 1 --max-steps 1 --context 512 --judge-model", tinyModel(t))...)
	result := decode[search.Result](t, stdout)
	step := result.Chains[0].Steps[0]
	prompt := "Question: 2+4?\nSolution:\n" + step.Text + "Is the step above correct?\n(A) correct\n(B) incorrect\nVerdict: ("
	testkit.Equal(t, result.Cost.JudgeTokens, len(prompt)-strings.Count(prompt, "ab"))
	if step.C == nil || *step.C > 0.1 {
		t.Errorf("random weights gave the verdict %+v", step)
	}
}
