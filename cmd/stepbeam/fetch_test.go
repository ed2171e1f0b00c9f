package main

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"sync/atomic"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
)

func TestDataIsFetchedOnceAndOnlyWhenAllowed(t *testing.T) {
	t.Parallel()
	const questions = "question,answer\n1 + 1?,2\n"
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		fmt.Fprint(w, questions)
	}))
	defer server.Close()
	u := newUser(t)
	pin := func(text string) {
		writeFile(t, u.file("sums.yaml"), fmt.Sprintf("data:\n  file: sums/q.csv\n  licence: CC0\n  urls: [%s/q.csv]\n  sha256: %x\n", server.URL, sha256.Sum256([]byte(text))))
	}
	pin(questions)
	_, stderr := u.run(2, "", "data", "pull", "sums.yaml")
	testkit.Contains(t, stderr, "offline: get "+server.URL+"/q.csv, and save it as sums/q.csv")

	u.env = append(u.env, "STEPBEAM_OFFLINE=")
	_, stderr = u.run(1, "", "data", "verify", "sums.yaml")
	testkit.Contains(t, stderr, "run `stepbeam data pull sums.yaml`")
	testkit.Equal(t, requests.Load(), 0)

	_, stderr = u.run(0, "", on(tinyModel(t), "eval sums.yaml --out out --method direct --max-tokens 1")...)
	testkit.Contains(t, stderr, "licence: CC0")
	for _, command := range []string{"pull", "verify"} {
		stdout, _ := u.run(0, "", "data", command, "sums.yaml")
		testkit.Equal(t, stdout, "sums\tok\tCC0\tsums/q.csv\n")
	}
	testkit.Equal(t, requests.Load(), 1)

	// A file that differs may hold someone's corrections, so it is reported and kept.
	pin("other")
	_, stderr = u.run(1, "", "data", "pull", "sums.yaml")
	testkit.Contains(t, stderr, "is not the published file")
	testkit.Equal(t, readFile(t, u.file("sums/q.csv")), questions)

	testkit.NoError(t, os.Remove(u.file("sums/q.csv")))
	_, stderr = u.run(1, "", "data", "pull", "sums.yaml")
	testkit.Contains(t, stderr, "its SHA-256 is")
	if _, err := os.Stat(u.file("sums/q.csv")); err == nil {
		t.Error("a download with the wrong hash was kept")
	}
}

func TestOnlyTheLanguagesAskedForAreFetched(t *testing.T) {
	t.Parallel()
	questions := func(path string) string { return "question,answer\n" + path + ",2\n" }
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		fmt.Fprint(w, questions(r.URL.Path))
	}))
	defer server.Close()
	u := newUser(t)
	u.env = append(u.env, "STEPBEAM_OFFLINE=")
	text := fmt.Appendf(nil, "data:\n  file: q_{lang}.csv\n  licence: CC0\n  urls: ['%s/{lang}']\n  languages:\n", server.URL)
	for _, lang := range []string{"de", "fr", "zh"} {
		text = fmt.Appendf(text, "    - {lang: %s, sha256: %X}\n", lang, sha256.Sum256([]byte(questions("/"+lang))))
	}
	writeFile(t, u.file("sums.yaml"), string(text))

	stdout, _ := u.run(0, "", "tasks", "sums.yaml", "--lang", "zh,de")
	testkit.Equal(t, stdout, "zh-1\t2\t/zh\nde-1\t2\t/de\n")
	testkit.Equal(t, requests.Load(), 2)
	_, stderr := u.run(1, "", "data", "verify", "sums.yaml")
	testkit.Contains(t, stderr, "for --lang fr are missing")
	stdout, _ = u.run(0, "", "data", "pull", "sums.yaml")
	testkit.Equal(t, stdout, "sums\tok\tCC0\tq_de.csv\nsums\tok\tCC0\tq_fr.csv\nsums\tok\tCC0\tq_zh.csv\n")
	testkit.Equal(t, requests.Load(), 3)

	writeFile(t, u.file("q_fr.csv"), questions("corrected"))
	_, stderr = u.run(0, "", "tasks", "sums.yaml")
	testkit.Contains(t, stderr, "warning: q_fr.csv is not the file that sums pins")
}
