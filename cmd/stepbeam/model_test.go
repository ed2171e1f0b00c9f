package main

import (
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
	"github.com/stepbeam/stepbeam/search"
)

const costFields = "generated_tokens judge_tokens computed_tokens reused_tokens seconds"

type scores struct {
	PromptTokens int `json:"prompt_tokens"`
	Tokens       []int32
	LogProbs     map[string]float64
}

func TestScoreAgreesWithTransformers(t *testing.T) {
	t.Parallel()
	want := decodeLines[struct {
		Prompt string
		scores
	}](t, testkit.Oracle)[0]
	args := on(testmodel.SmolLM2(t, "f16"), "score --json --context 512")
	for label := range want.LogProbs {
		args = append(args, "--label", label)
	}
	stdout, _ := newUser(t).run(0, want.Prompt, args...)
	hasFields(t, decode[any](t, stdout), "prompt_tokens logprobs")
	got := decode[scores](t, stdout)
	testkit.Equal(t, got.Tokens, want.Tokens)
	testkit.Equal(t, got.PromptTokens, len(want.Tokens))
	testkit.Equal(t, len(got.LogProbs), len(want.LogProbs))
	for label, logProb := range want.LogProbs {
		if math.Abs(got.LogProbs[label]-logProb) > 0.03 {
			t.Errorf("%q: got %v, want %v", label, got.LogProbs[label], logProb)
		}
	}
}

func TestALlama2CheckpointImportsAndCompletesASearch(t *testing.T) {
	t.Parallel()
	u, folder := newUser(t), testmodel.Llama2Checkpoint(t)
	imported, _ := u.run(0, "", "models", "import", folder+":f16", "--name", "tiny", "--json")
	testkit.NoError(t, os.RemoveAll(folder))
	listed, _ := u.run(0, "", "models", "list", "--json")
	testkit.Equal(t, listed, imported)
	path, _ := u.run(0, "", "models", "path", "tiny")
	testkit.Equal(t, path, decode[object](t, imported)["path"].(string)+"\n")
	verified, _ := u.run(0, "", "models", "verify")
	testkit.Equal(t, verified, "tiny\tok\n")

	// Random weights seldom end a line, so the search runs into its limits.
	stdout, stderr := u.run(0, "What is 2 + 4?", on("tiny", "ask - --json --style cot --beams 2 --max-step-tokens 4")...)
	testkit.Contains(t, stderr, "step 1: 4 new")
	testkit.Contains(t, stderr, "warning: 4 of 4 chains were cut off")
	result := decode[search.Result](t, stdout)
	testkit.Equal(t, []any{result.Status, len(result.Chains), result.Cost.GeneratedTokens}, []any{search.CutOff, 4, 16})

	fields := decode[object](t, stdout)
	hasFields(t, fields, "answer chains cost")
	hasFields(t, fields["cost"], costFields)
	chain := fields["chains"].([]any)[0].(object)
	hasFields(t, chain, "score finished answer steps")
	step := chain["steps"].([]any)[0].(object)
	hasFields(t, step, "text p c")
	testkit.Equal(t, []any{fields["answer"], chain["answer"], step["c"]}, []any{nil, nil, nil})
}

// Drawing bytes almost evenly, nearly every rollout ends its line within the limit, and is judged.
func TestAskShowsEachStepWithItsVerdict(t *testing.T) {
	t.Parallel()
	stdout, stderr := newUser(t).run(0, "", on(tinyModel(t),
		"ask 2+4? --style cot --beams 2 --max-steps 1 --max-step-tokens 500 --temperature 100 --top-k 0 --context 8192")...)
	if want := regexp.MustCompile(`^   P     C  Step\n0\.00  0\.\d\d  `); !want.MatchString(stdout) {
		t.Errorf("got:\n%s", stdout)
	}
	testkit.Contains(t, stderr, "warning: the judge put only ")
}

func TestEvalNeedsNoNetworkAndNoHome(t *testing.T) {
	t.Parallel()
	hub := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("stepbeam asked for %s", r.URL) }))
	defer hub.Close()
	u := newUser(t)
	u.env = append(u.env, "HOME=", "STEPBEAM_OFFLINE=", "HF_ENDPOINT="+hub.URL, "HTTPS_PROXY="+hub.URL, "HTTP_PROXY="+hub.URL)
	const hostile = "<script>=1+1 {{x}} \"\"\" </s> \x1b[2J\x00"
	writeFile(t, u.file("q.jsonl"), jsonLines(t, object{"question": hostile, "answer": "#### 1,000"}))
	args := on(tinyModel(t), "eval gsm8k --data q.jsonl --out out --json --max-tokens 4 --context 8192")
	stdout, _ := u.run(0, "", args...)

	summary := decode[object](t, stdout)
	hasFields(t, summary, "task method questions correct accuracy ci95 statuses cost")
	hasFields(t, summary["cost"], costFields)
	testkit.Equal(t, []any{summary["task"], summary["method"], summary["questions"], summary["accuracy"]}, []any{"gsm8k", "beam", 1.0, 0.0})
	result := decode[object](t, readFile(t, u.file("out/results.jsonl")))
	hasFields(t, result, "id question gold answer correct chain cost status")
	testkit.Equal(t, []any{result["id"], result["question"], result["gold"], result["answer"]}, []any{"1", hostile, "1000", nil})

	again, _ := u.run(0, "", args...)
	testkit.Equal(t, again, stdout)
}

func TestEvalResumesWithTheContextThatItWasBegunWith(t *testing.T) {
	t.Parallel()
	u, model := newUser(t), tinyModel(t)
	writeFile(t, u.file("q.csv"), "question,answer\n1 + 1?,2\n")
	const line = "eval custom --data q.csv --out out --method direct --max-tokens 2"
	u.run(0, "", on(model, line, "--context", "3072")...)
	writeFile(t, u.file("out/results.jsonl"), "")
	u.run(0, "", on(model, line)...)
	resumed, err := run.Read(u.file("out"))
	testkit.NoError(t, err)
	testkit.Equal(t, []int{resumed.Experiment().Context, len(resumed.Results)}, []int{3072, 1})
	_, stderr := u.run(2, "", on(model, line, "--context", "4096")...)
	testkit.Contains(t, stderr, "--context was 3072 and is now 4096")
}

func TestEvalGoesOnAfterAQuestionThatIsTooLong(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	writeFile(t, u.file("q.jsonl"), jsonLines(t,
		object{"question": strings.Repeat("x", 5000), "answer": 1}, object{"question": "1 + 1?", "answer": 2}))
	_, stderr := u.run(0, "", on(tinyModel(t), "eval gsm8k --data q.jsonl --out out --method direct --max-tokens 2 --parallel 1")...)
	testkit.Contains(t, stderr, "warning: 1 of 2 questions did not fit and count as wrong")
	results := decodeLines[run.Result](t, readFile(t, u.file("out/results.jsonl")))
	testkit.Equal(t, results[0].Status, search.TooLong)
	testkit.Contains(t, results[0].Error, "but the context holds 4096: raise --context")
	if results[1].Status == search.TooLong || results[1].Cost.GeneratedTokens == 0 {
		t.Errorf("the second question was not tried: %+v", results[1])
	}
}

func TestBrokenTextDoesNotEndTheProcess(t *testing.T) {
	t.Parallel()
	u, model := newUser(t), tinyModel(t)
	replacement := []int32{3 + 0xEF, 3 + 0xBF, 3 + 0xBD} // a byte's token is 3 more than it
	for prompt, want := range map[string][]int32{
		"x\x00y":    {3 + 'x', 3, 3 + 'y'},
		"x\xe6\xad": slices.Concat([]int32{3 + 'x'}, replacement),
	} {
		stdout, _ := u.run(0, prompt, on(model, "score --json --label A")...)
		testkit.Equal(t, decode[scores](t, stdout).Tokens, want)
	}

	const ask = "ask --method direct --max-tokens 2"
	stdout, _ := u.run(0, "", on(model, ask, "x\xe6\xad")...)
	testkit.Contains(t, stdout, "Answer    ")
	stdout, _ = u.run(0, "x\x00y", on(model, ask, "-")...)
	testkit.Contains(t, stdout, "Answer    ")
	_, stderr := u.run(2, "x\xe6\xad", on(model, ask, "-")...)
	testkit.Equal(t, stderr, "stepbeam: standard input, line 1: this is not UTF-8 text; save it as UTF-8\n")
}

func TestABadModelFileIsNamedForWhatItIs(t *testing.T) {
	t.Parallel()
	u, good := newUser(t), readFile(t, tinyModel(t))
	const layers = "llama.block_count\x04\x00\x00\x00" // the key and its type, uint32
	for want, data := range map[string]string{
		"is a truncated GGUF":  good[:len(good)-1000],
		"is a Git LFS pointer": "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 80704\n",
		"is an HTML page":      "<!DOCTYPE html>\n<title>Sign in</title>",
		"has 65535 layers":     strings.Replace(good, layers+"\x02\x00", layers+"\xff\xff", 1),
		"llama.cpp crashes on": strings.Replace(good, "\x02\x00\x00\x00\x00\x00\x00\x00ab", "\x02\x00\x00\x00\x00\x00\x00\x00\u0100", 1), // a token twice
	} {
		writeFile(t, u.file("bad.gguf"), data)
		for range 2 { // a file that failed is not remembered as tried
			_, stderr := u.run(2, "1 + 1", on("bad.gguf", "score --label A")...)
			testkit.Contains(t, stderr, want)
			testkit.Equal(t, strings.Count(stderr, "\n"), 1)
		}
	}
}
