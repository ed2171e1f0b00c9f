package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/session"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

const serverKey = "open-sesame"

// serveModel starts an OpenAI-compatible server whose model answers 7 to everything, and approves of it.
func serveModel(t *testing.T, name string) string { return serveWeights(t, name, -1) }

// serveWeights gives each token of the answer this log-probability.
func serveWeights(t *testing.T, name string, logProb float64) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Stream bool }
		_ = json.NewDecoder(r.Body).Decode(&request) // a GET has no body
		switch {
		case r.Header.Get("Authorization") != "Bearer "+serverKey:
			http.Error(w, "\x1b[2Jwho are you?", http.StatusUnauthorized)
		case r.URL.Path == "/v1/models":
			fmt.Fprintf(w, `{"data": [{"id": %q}]}`, name)
		case request.Stream:
			fmt.Fprintln(w, `data: {"choices": [{"text": "\nSo the answer is 7.\n", "finish_reason": "stop",`,
				`"logprobs": {"tokens": ["\n", "So the answer is 7.\n"], "token_logprobs": [`, logProb, ",", logProb, `]}}]}`)
		default:
			fmt.Fprint(w, `{"usage": {"prompt_tokens": 9}, "choices": [{"text": "A", "logprobs":`,
				`{"tokens": ["A"], "token_logprobs": [-1], "top_logprobs": [{"A": -1, "B": -2, " A": -8, " B": -9}]}}]}`)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func newServerUser(t *testing.T) *user {
	u := newUser(t)
	u.env = append(u.env, session.APIKeyVariable+"="+serverKey)
	return u
}

func TestAskAndScoreOnAServer(t *testing.T) {
	u, url := newServerUser(t), serveModel(t, "seven")
	out, log := u.run(0, "", "ask", "What is 3 + 4?", "--style", "cot", "--json", "--server", url)
	testkit.Contains(t, log, "the computed tokens are an upper bound")
	testkit.Equal(t, decode[object](t, out)["answer"], any("7"))
	out, _ = u.run(0, "Is it?", "score", "--label", "B", "--json", "--server", url)
	testkit.Equal(t, decode[scores](t, out), scores{PromptTokens: 9, LogProbs: map[string]float64{"B": -2}})

	_, log = u.run(exitFailed, "Is it?", "score", "--label", "C", "--server", url)
	testkit.Contains(t, log, `the label "C" is not among`)
	_, log = newUser(t).run(exitFailed, "", "ask", "Why?", "--server", url)
	testkit.Contains(t, log, `"\x1b[2Jwho are you?"; give its key in STEPBEAM_API_KEY`)
}

func TestARunResumesOnlyOnTheSameServedModel(t *testing.T) {
	u := newServerUser(t)
	writeFile(t, u.file("q.jsonl"), jsonLines(t, object{"question": "What is 3 + 4?", "answer": "7"}))
	eval := func(code int, model string) (stdout, stderr string) {
		return u.run(code, "", append(strings.Fields("eval custom --data q.jsonl --style cot --out run --json --server"), serveModel(t, model))...)
	}
	first, _ := eval(0, "seven")
	testkit.Equal(t, decode[object](t, first)["correct"], any(1.0))
	moved, _ := eval(0, "seven")
	testkit.Equal(t, moved, first)
	_, log := eval(exitBadInput, "eight")
	testkit.Contains(t, log, `the model was a server's "seven" and is now a server's "eight"`)
	if manifest := readFile(t, u.file("run/run.json")); strings.Contains(manifest, serverKey) {
		t.Errorf("the key is in run.json:\n%s", manifest)
	}
}

func TestOtherWeightsOfOneNameNeitherResumeNorMerge(t *testing.T) {
	u := newServerUser(t)
	writeFile(t, u.file("q.jsonl"), jsonLines(t, object{"question": "What is 3 + 4?", "answer": "7"}, object{"question": "What is 2 + 5?", "answer": "7"}))
	eval := func(code int, flags string, logProb float64) (log string) {
		_, log = u.run(code, "", append(strings.Fields("eval custom --data q.jsonl --style cot "+flags), "--server", serveWeights(t, "seven", logProb))...)
		return log
	}
	resume := func(code int, logProb float64) (log string) {
		writeFile(t, u.file("run/results.jsonl"), "")
		return eval(code, "--out run", logProb)
	}
	eval(0, "--out run", -1)
	resume(0, -1.05)
	testkit.Contains(t, resume(exitBadInput, -1.4), "other weights")

	unmeasured := strings.ReplaceAll(readFile(t, u.file("run/run.json")), `"server_reflexes"`, `"unknown"`)
	writeFile(t, u.file("run/run.json"), unmeasured)
	resume(0, -1.4)

	eval(0, "--out a --shard 0/2", -1)
	eval(0, "--out b --shard 1/2", -1.4)
	_, log := u.run(exitBadInput, "", "merge", "a", "b", "--out", "whole")
	testkit.Contains(t, log, "other weights")
}

func TestLocalFlagsAreRefusedWithAServer(t *testing.T) {
	u, url := newServerUser(t), serveModel(t, "seven")
	for flag, advice := range map[string]string{
		"--threads=1": "--threads does not work with --server", "--chat": "--chat does not work", "--judge-model=x": "--judge-model does not work",
		"--model=six": `no model "six", only "seven"`, "--server=": "a server's URL looks like",
	} {
		_, log := u.run(exitBadInput, "", "ask", "Why?", "--server", url, flag)
		testkit.Contains(t, log, advice)
	}
}
