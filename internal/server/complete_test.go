package server

import (
	"fmt"
	"math"
	"net/http"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

func TestTheJudgeChoosesTheReplyAndUsageCountsEverything(t *testing.T) {
	r := newRig(t, nil, "Well.\nright", "Well.\nwrong")
	got := r.complete(chatPath, hello+`, "model": "any", "tools": [], "presence_penalty": 0.0, "logprobs": null`)
	c, u := got.Choices[0], got.Usage
	testkit.Equal(t, []string{got.Object, c.Message.Role, c.Message.Content, c.FinishReason}, []string{"chat.completion", "assistant", "Well.\nright", "stop"})
	testkit.Equal(t, u.CompletionTokens, 4*len("Well.\n")+4*len("right.")) // four rollouts of each step, the last with its end
	testkit.Equal(t, u.PromptTokens, len("[user]Hello.[assistant]")+u.Cost.JudgeTokens)
	testkit.Equal(t, u.TotalTokens, u.PromptTokens+u.CompletionTokens)
	testkit.Equal(t, u.Cost.ComputedTokens, u.Cost.ChargedTokens)
	r.awaitMetrics(fmt.Sprintf(`stepbeam_tokens_total{kind="computed"} %d`, r.generator.Rows()+r.judge.Rows()))
	r.awaitMetrics(`stepbeam_cache_cells{model="generator"} 0`, fmt.Sprintf(`stepbeam_tokens_total{kind="judge"} %d`, u.Cost.JudgeTokens))
}

func TestEveryMessageReachesTheModel(t *testing.T) {
	const messages = `"messages": [{"role": "developer", "content": "Be brief."}, {"role": "user", "content": "A"}, {"role": "assistant", "content": "B"},
		{"role": "user", "content": [{"type": "text", "text": "C"}, {"type": "text", "text": "D"}]}]`
	const plain = "System: Be brief.\nUser: A\nAssistant: B\nUser: C\nD"
	r := newRig(t, nil, "Yes")
	r.complete(chatPath, messages)
	r.saw("[system]Be brief.<end>[user]A<end>[assistant]B<end>[user]C\nD<end>[assistant]")

	r = newRig(t, func(s *Server) { s.options.Prompts.Dialogue = nil }, " Yes\nUser: and")
	testkit.Equal(t, r.complete(chatPath, messages).Choices[0].Message.Content, "Yes")
	r.saw(plain + "\nAssistant:")

	r = newRig(t, func(s *Server) { s.options.Prompts.Task = prompter(t) }, "So the answer is Lima.\nMore")
	c := r.complete(chatPath, messages).Choices[0]
	testkit.Equal(t, []string{c.Message.Content, strings.ToLower(string(c.Search.Answer))}, []string{"So the answer is Lima.", "lima"})
	r.saw("Answer each question in a word or a few, reasoning one step to a line.\n\nQuestion: " + plain + "\nSolution:\n")
}

func TestAReplyEndsWhereItShouldInEveryMethod(t *testing.T) {
	for _, c := range []struct {
		path, fields, writes string
		want                 reply
		reason               string
	}{
		{textPath, lead, " a\n\n b \n\n", reply{"", " a\n\n b \n\n"}, "stop"},
		{textPath, lead, "The answer is 1.\nQ: more", reply{"", "The answer is 1.\nQ: more"}, "stop"},
		{textPath, lead + `, "stop": "\n\n"`, " a\nb\n\nc", reply{"", " a\nb"}, "stop"},
		{textPath, lead + `, "stop": ["Q:", "zzz"]`, "a\n\nQ: b", reply{"", "a\n\n"}, "stop"},
		{textPath, lead + `, "stop": "b\nc"`, "ab\ncd", reply{"", "a"}, "stop"},
		{textPath, lead + `, "stop": "答案"`, "答答案", reply{"", "答"}, "stop"},
		{textPath, lead + `, "stop": "\n"`, "\na", reply{}, "stop"},
		{textPath, lead, "", reply{}, "stop"},
		{textPath, lead + `, "max_tokens": 5`, "ab\ncdef", reply{"", "ab\ncd"}, "length"},
		{chatPath, hello + `, "max_completion_tokens": 3, "max_tokens": 9`, "ab\ncdef", reply{"", "ab"}, "length"},
		{chatPath, hello + `, "stop": ["\n\n", "x"]`, "<think>\nx\n\ny\n</think>\n\n4\n\n5", reply{"x\n\ny", "4"}, "stop"},
		{chatPath, hello + `, "max_tokens": 12`, "<think>\nmaybe 7", reply{"mayb", ""}, "length"},
		{chatPath, hello, "It is <think>.", reply{"", "It is <think>."}, "stop"},
		{chatPath, `"messages": [{"role": "user", "content": "?"}, {"role": "assistant", "content": "It"}]`, "It is", reply{"", " is"}, "stop"},
	} {
		r := newRig(t, nil, c.writes)
		for _, method := range Methods() {
			fields := fmt.Sprintf(`%s, "method": %q, "samples": 2`, c.fields, method)
			got, streamed := r.complete(c.path, fields).Choices[0], joinChunks(r.chunks(c.path, fields), 0)
			if got.reply() != c.want || streamed != c.want || got.FinishReason != c.reason {
				t.Errorf("%s of %q: got %q, %s, and streamed %q; want %q, %s", fields, c.writes, got.reply(), got.FinishReason, streamed, c.want, c.reason)
			}
		}
	}
}

func TestASearchedThoughtIsKeptApart(t *testing.T) {
	r := newRig(t, func(s *Server) { s.options.Prompts.Think = true }, "<think>\nright\n</think>\n\n4", "<think>\nwrong\n</think>\n\n5", "none")
	testkit.Equal(t, r.complete(chatPath, hello).Choices[0].reply(), reply{"right", "4"})
}

func TestRepliesVoteByTheirVoteKey(t *testing.T) {
	for text, want := range map[string]string{"So the answer is 26.\nHope that helps!": "26", "3 + 4\nThere are 1,200 left.": "1,200", "Hi,\nAda\n": "Ada", " ": ""} {
		testkit.Equal(t, voteKey(text), want)
	}
	testkit.Equal(t, []bool{sameVoteKey("1,200", "1200.0"), sameVoteKey("Paris.", "paris"), sameVoteKey("1", "-1")}, []bool{true, true, false})
}

func TestChoicesSeedsAndTemperature(t *testing.T) {
	r := newRig(t, func(s *Server) { s.options.FixedSeed = false }) // which babbles
	texts := func(fields string) (texts []string) {
		for i, c := range r.complete(textPath, `"prompt": ["x", "y"], "n": 2, "max_tokens": 20, "max_steps": 2`+fields).Choices {
			testkit.Equal(t, c.Index, i)
			texts = append(texts, c.Text)
		}
		return texts
	}
	drawn := func() uint64 { return r.complete(textPath, lead+`, "max_tokens": 1`).Choices[0].Search.Seed }
	const sampled = `, "method": "self-consistency", "samples": 1`
	seeded, cold := texts(sampled+`, "seed": -1`), texts(`, "temperature": 0`)
	testkit.Equal(t, texts(sampled+`, "seed": -1`), seeded)
	testkit.Equal(t, texts(sampled+`, "top_p": 0`), cold)
	first, second := drawn(), drawn()
	testkit.Equal(t, []bool{len(seeded) == 4, seeded[0] != seeded[1], cold[0] == cold[1], first != second}, []bool{true, true, true, true})
	testkit.Equal(t, r.complete(textPath, lead+`, "temperature": 0, "max_tokens": 1`).Choices[0].Search.Method, search.Greedy)
}

func TestScoreAndModels(t *testing.T) {
	r := newRig(t, nil, "yes", "no")
	got := decode[scores](t, r.expect(http.StatusOK, "/v1/score", `{`+lead+`, "labels": ["yes", "n"]}`))
	testkit.Equal(t, []float64{float64(got.PromptTokens), math.Round(100 * math.Exp(got.LogProbs["yes"])), math.Round(100 * math.Exp(got.LogProbs["n"]))}, []float64{11, 50, 50})
	testkit.Contains(t, r.expect(http.StatusOK, "/v1/models", ""), `"data":[{"id":"fake","object":"model"`)
	r.expect(http.StatusOK, "/v1/models/fake", "")
	testkit.Contains(t, r.expect(http.StatusNotFound, "/v1/models/a/b", ""), "model_not_found")
}
