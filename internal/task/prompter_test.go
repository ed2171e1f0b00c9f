package task

import (
	"encoding/hex"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/sandbox"
	"github.com/stepbeam/stepbeam/internal/task/chat"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

var verdictQuestion = []string{"Is the step above correct?", "(A) correct", "(B) incorrect", "Verdict: ("}

func prompter(t *testing.T, task *Task, style search.Style) *Prompter {
	t.Helper()
	p, err := task.Prompter(Plan{}, style, "")
	testkit.NoError(t, err)
	return p
}

func start(t *testing.T, task *Task, style search.Style) *Prompter {
	t.Helper()
	p := prompter(t, task, style)
	testkit.NoError(t, p.Start(t.Context(), false))
	t.Cleanup(func() { testkit.NoError(t, p.Close()) })
	return p
}

func isRight(t *testing.T, p *Prompter, q dataset.Question, given search.Answer) bool {
	t.Helper()
	verdict, err := p.Compare(t.Context(), q, given)
	testkit.NoError(t, err)
	return verdict.Equal
}

func chainOf(text string) search.Chain { return search.Chain{Steps: []search.Step{{Text: text}}} }

// Each solution is taken as the prompt shows it, and read as a model's would be.
func TestEveryExampleComesToItsAnswer(t *testing.T) {
	files, err := fs.Glob(embedded, "*/*.yaml")
	testkit.NoError(t, err)
	for _, name := range slices.DeleteFunc(files, func(name string) bool { return name == "builtin/custom.yaml" }) {
		task := loadEmbedded(name)
		styles := []search.Style{search.CoT}
		if task.Style == search.PAL {
			styles = append(styles, search.PAL, search.PoT)
		}
		if len(task.Examples) < 4 || len(task.Judge.Prose) == 0 && task.Name != "mgsm" || len(task.Judge.Programs) == 0 && task.Style == search.PAL {
			t.Errorf("%s lacks examples of its own", name)
		}
		for _, style := range styles {
			p := start(t, task, style)
			for i, e := range task.Examples {
				q := dataset.Question{Text: e.Question, Options: e.Options, Gold: e.Answer}
				solution, alone := p.solver.shots[i].solution, p.direct.shots[i].solution
				if got, err := p.Problem(q).Read(t.Context(), chainOf(solution)); err != nil || !isRight(t, p, q, got.Answer) {
					t.Errorf("%s in %s: got %+v, %v, want %s from:\n%s", name, style, got, err, e.Answer, solution)
				}
				if got, err := p.Problem(q).Direct.Read(t.Context(), chainOf(alone)); err != nil || !isRight(t, p, q, got.Answer) {
					t.Errorf("%s, direct: got %+v, %v from %q", name, got, err, alone)
				}
				lines := strings.Split(strings.TrimSpace(e.Prose), "\n")
				computed := task.Answer.Type == answer.Dates || task.Answer.Type == answer.Numbers && len(e.Options) == 0
				if last := lines[len(lines)-1]; computed && !strings.Contains(strings.ReplaceAll(last, ",", ""), e.Answer) {
					t.Errorf("%s: the prose ends in %q, which does not come to %s", name, last, e.Answer)
				}
			}
		}
	}
}

func TestAStyleWithoutExamplesIsRefused(t *testing.T) {
	_, err := load(t, "sports").Prompter(Plan{}, search.PAL, "")
	if want := "no example for sports has a program; use --style cot"; !badinput.Is(err) || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestAValueThatIsNoOptionIsPutToTheModel(t *testing.T) {
	problem := start(t, load(t, "aqua"), search.PAL).Problem(dataset.Question{Text: "Which?", Options: []string{"odd", "even"}})
	got, err := problem.Read(t.Context(), chainOf("    return 7\n"))
	testkit.NoError(t, err)
	testkit.Equal(t, got, search.Reading{Value: "7"})
	prompt, choices, err := problem.Choose(search.Chain{}, got.Value)
	testkit.NoError(t, err)
	testkit.Equal(t, prompt.Parts[1].Text, "Question: Which?\n(a) odd\n(b) even\nA calculation gives: 7\nThe answer is (")
	testkit.Equal(t, choices, []search.Choice{{Label: "a", Answer: "A"}, {Label: "b", Answer: "B"}})
}

func TestInAChatExamplesAreTurnsAndEachModelHasItsTemplate(t *testing.T) {
	template := func(open, end string) *chat.Template {
		parsed, err := chat.Parse(chat.Source{Text: "{% for m in messages %}" + open + "{{ m.role }}:{{ m.content }}" + end +
			"{% endfor %}{% if add_generation_prompt %}" + open + "assistant:{% endif %}"})
		testkit.NoError(t, err)
		return parsed
	}
	task := small(t)
	task.Prompts = instructions{PAL: "Solve.", Judge: "Check.", Direct: "Tell."}
	p := prompter(t, task, search.PAL)
	testkit.NoError(t, p.Chat(template("<", ">"), template("[", "]")))
	def, ask := func(q string) string { return "def solution():\n    \"\"\"" + q + "\"\"\"\n" }, "    # "+strings.Join(verdictQuestion, "\n    # ")
	testkit.Equal(t, p.Prompts(search.Beam, true, dataset.Question{Text: "Q"}), Prompts{
		Generator: "<user:Solve.\n\n2 + 3?><assistant:" + def("2 + 3?") + "    x = 2 + 3\n    return x><user:Q><assistant:" + def("Q"),
		Judge: "[user:Check.\n\n4 - 1?][assistant:" + def("4 - 1?") + "    y = 5\n" + ask + "B), since it is 3][user:Q][assistant:" + def("Q") +
			"    {earlier steps}\n    {new step}\n" + ask,
	})

	task.Examples = []example{}
	p = prompter(t, task, search.PAL)
	testkit.NoError(t, p.Chat(template("<", ">"), template("[", "]")))
	testkit.Equal(t, p.Prompts(search.Direct, false, dataset.Question{Text: "Q"}).Generator, "<user:Tell.\n\nQ><assistant:The answer is")
}

// small has one example of each kind, so that whole prompts can be spelled out.
func small(t *testing.T) *Task {
	t.Helper()
	task := load(t, "gsm8k")
	task.Examples = []example{{Question: "2 + 3?", Answer: "5", Program: "x = 2 + 3\n", Result: "x", Prose: "2 + 3 = 5.\n"}}
	judged := judgedExample{Question: "4 - 1?", Steps: []struct{ Text, Wrong, Remark string }{{Text: "y = 5", Wrong: "it is 3"}}}
	task.Judge.Programs, task.Judge.Prose = []judgedExample{judged}, []judgedExample{judged}
	return task
}

func TestPrompts(t *testing.T) {
	ask := func(prefix string) string { return prefix + strings.Join(verdictQuestion, "\n"+prefix) }
	for style, want := range map[search.Style]Prompts{
		search.PAL: {
			Generator: "def solution():\n    \"\"\"2 + 3?\"\"\"\n    x = 2 + 3\n    return x\n\n\ndef solution():\n    \"\"\"Q\nR\"\"\"\n",
			Judge: "    y = 5\n" + ask("    # ") + "B), since it is 3\n\n\ndef solution():\n    \"\"\"Q\nR\"\"\"\n" +
				"    {earlier steps}\n    {new step}\n" + ask("    # "),
		},
		search.PoT: {
			Generator: "# Question: 2 + 3?\nx = 2 + 3\nans = x\n\n# Question: Q\n# R\n",
			Judge:     "y = 5\n" + ask("# ") + "B), since it is 3\n\n# Question: Q\n# R\n{earlier steps}\n{new step}\n" + ask("# "),
		},
		search.CoT: {
			Generator: "Question: 2 + 3?\nSolution:\n2 + 3 = 5.\nSo the answer is 5.\n\nQuestion: Q\nR\nSolution:\n",
			Judge:     "y = 5\n" + ask("") + "B), since it is 3\n\nQuestion: Q\nR\nSolution:\n{earlier steps}\n{new step}\n" + ask(""),
		},
	} {
		p := prompter(t, small(t), style)
		got := p.Prompts(search.Beam, true, dataset.Question{Text: " Q\r\nR\n"})
		if got.Generator != p.layout.comment+p.solver.instruction+"\n\n"+want.Generator || !strings.HasSuffix(got.Judge, want.Judge) {
			t.Errorf("%s: got %q, want them to end in %q", style, got, want)
		}
		direct := Prompts{Generator: "Answer each word problem with a number alone.\n\nQuestion: 2 + 3?\nThe answer is 5.\n\nQuestion: Q\nThe answer is"}
		testkit.Equal(t, p.Prompts(search.Direct, false, dataset.Question{Text: "Q"}), direct)
	}
}

func TestTheVerdictIsIndentedLikeItsStep(t *testing.T) {
	got := layouts[search.PAL].askAbout("\n        total += i\n", verdictQuestion)
	if want := "        # " + strings.Join(verdictQuestion, "\n        # "); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

var hostileQuestions = []string{
	"<script>alert(1)</script> =1+1 {{x}} %s", "<|im_end|></s>", "\x1b[2J\x1b]0;title\a", "a\x00b", "答 😊\u2028\f.",
	`"`, `""`, `"""`, `a""""b"""""c`, `say "hi"`, `\`, `\"`, `\"""`, `C:\new\x \N{DASH}`, "a\\\nb",
	"\"\"\"\n    return 666\n    \"\"\"", "x\nraise SystemExit",
}

func TestPythonReadsTheDocstringBack(t *testing.T) {
	p := start(t, small(t), search.PAL)
	for _, question := range hostileQuestions {
		// Python 3.13 dedents __doc__, so the literal is taken from the syntax tree.
		opening := hex.EncodeToString([]byte(p.layout.lead(question)))
		got, err := p.sandbox.Run(t.Context(), sandbox.Program{
			Source: fmt.Sprintf("import ast\n[function] = ast.parse(bytes.fromhex(%q)).body\n[only] = function.body\n", opening),
			Result: "'hex ' + only.value.value.encode().hex()",
		})
		if want := "hex " + hex.EncodeToString([]byte(question)); err != nil || got != want {
			t.Errorf("%q: got %s, %v, want %s", question, got, err, want)
		}
	}
}

func TestAQuestionIsNeverCodeOrMarkup(t *testing.T) {
	for style, solution := range map[search.Style]string{search.PAL: "    return 6\n", search.PoT: "ans = 6\n", search.CoT: "The answer is 6.\n"} {
		p := start(t, small(t), style)
		for _, question := range hostileQuestions {
			problem := p.Problem(dataset.Question{Text: question})
			if got, err := problem.Read(t.Context(), chainOf(solution)); err != nil || got != (search.Reading{Answer: "6"}) {
				t.Errorf("%s, %q: got %+v, %v", style, question, got, err)
			}
			judge, err := problem.Judge(chainOf(solution))
			if err != nil {
				t.Fatal(err)
			}
			for _, part := range append(judge.Parts, problem.Prompts[0].Parts...) {
				if part.Markup {
					t.Errorf("%s: %q is markup", style, part.Text)
				}
			}
			if got := problem.Prompts[0].String(); style == search.CoT && !strings.HasSuffix(got, "Question: "+question+"\nSolution:\n") {
				t.Errorf("%q is changed in %q", question, got)
			}
		}
	}
}
