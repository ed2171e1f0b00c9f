package program

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

// started runs some shell for each line, with its id in $id and its question in $q.
func started(t *testing.T, limit time.Duration, each string) *Scorer {
	t.Helper()
	path := filepath.Join(t.TempDir(), "scorer")
	script := "#!/bin/sh\nwhile read -r line; do\n" + `id=${line#*:}; id=${id%%,*}; q=${line#*question\":\"}; q=${q%%\"*}` + "\n" + each + "\ndone\n"
	testkit.NoError(t, os.WriteFile(path, []byte(script), 0o700))
	p, _, err := Find(path)
	testkit.NoError(t, err)
	p.Timeout = limit
	s, err := p.Start()
	testkit.NoError(t, err)
	t.Cleanup(s.Close)
	return s
}

const echoQuestion = `echo "{\"id\":$id,\"c\":[$q]}"`

func asking(question string) []search.Candidate {
	return []search.Candidate{{Problem: &search.Problem{Question: question}, Chain: search.Chain{Steps: []search.Step{{Text: "a\n"}, {Text: "b\n"}}}, From: 1}}
}

func expectEcho(t *testing.T, s *Scorer, c float64) {
	t.Helper()
	if got, err := s.Rate(t.Context(), asking(fmt.Sprint(c))); err != nil || got[0].C[0] != c {
		t.Errorf("got %v and %v, want %v", got, err, c)
	}
}

func TestTheLinesHaveTheDocumentedFields(t *testing.T) {
	s := started(t, time.Minute, `printf %s "$line" >"$0.in"; echo '{"id":1,"c":[0.25],"score":0.5,"weight":3}'`)
	candidates := append(asking("cut off"), asking("Q\n\"")...)
	candidates[0].Chain.CutOff, candidates[1].Chain.Finished, candidates[1].Chain.Answer = true, true, "5"
	got, err := s.Rate(t.Context(), candidates)
	line, readErr := os.ReadFile(s.program.Path + ".in")
	testkit.NoError(t, err, readErr)
	testkit.Equal(t, string(line), `{"id":1,"question":"Q\n\"","options":[],"steps":["a\n","b\n"],"closing":"","from":1,"finished":true,"answer":"5"}`)
	testkit.Equal(t, got, []search.Rating{{}, {C: []float64{0.25}, Score: new(0.5), Weight: new(3.0)}})
}

func TestConcurrentQuestionsGetTheirOwnRatings(t *testing.T) {
	s := started(t, time.Minute, echoQuestion)
	var all sync.WaitGroup
	for i := range 32 {
		all.Go(func() { expectEcho(t, s, float64(i)/32) })
	}
	all.Wait()
}

func TestACancelledQuestionKeepsTheLinesInStep(t *testing.T) {
	s := started(t, time.Minute, `[ $q = 1 ] && sleep 0.2; `+echoQuestion)
	first := s.process
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	_, err := s.Rate(ctx, asking("1"))
	testkit.Equal(t, err, context.DeadlineExceeded)
	expectEcho(t, s, 0.5)
	testkit.Equal(t, s.process == first, true)
}

func TestAFaultIsAnErrorAndTheNextQuestionStartsAfresh(t *testing.T) {
	for _, c := range [][2]string{
		{`exit 3`, "exit status 3"},
		{`sleep 60 & printf '{"id":1,"c":[1]}'; exit`, "before it had written a whole line"},
		{`head -c 1100000 /dev/zero`, "more than 1048576 bytes"},
		{`echo loading`, `"loading": it is not one JSON value`},
		{`echo '{"id":1,"c":[1]} 2'`, "not one JSON value"},
		{`echo '{"c":[1]}'`, "id must be 1"},
		{`echo '{"id":1,"c":[1,1]}'`, "which makes 1"},
		{`echo '{"id":1,"c":[null]}'`, "from 0 to 1"},
		{`echo '{"id":1,"c":[1],"score":2}'`, "from 0 to 1"},
		{`echo '{"id":1,"c":[1],"weight":2}'`, "come with a score"},
		{`echo '{"id":1,"c":[1],"scores":1}'`, `unknown field "scores"`},
	} {
		s := started(t, time.Minute, "if [ $q = 1 ]; then "+c[0]+"; else "+echoQuestion+"; fi")
		_, err := s.Rate(t.Context(), asking("1"))
		testkit.Equal(t, errors.Is(err, search.ErrScorerFailed), true)
		testkit.Contains(t, fmt.Sprint(err), c[1])
		expectEcho(t, s, 0.5)
	}
}

func TestALineTooManyRatesNoOtherChain(t *testing.T) {
	s := started(t, time.Minute, echoQuestion+";"+echoQuestion)
	expectEcho(t, s, 1)
	_, err := s.Rate(t.Context(), asking("0"))
	testkit.Contains(t, fmt.Sprint(err), "id must be 2")
}

func TestAProgramThatHangsIsKilled(t *testing.T) {
	s := started(t, 50*time.Millisecond, "sleep 60")
	hung := s.process
	_, err := s.Rate(t.Context(), asking("1"))
	testkit.Contains(t, fmt.Sprint(err), "no line within 50ms")
	testkit.Contains(t, hung.cmd.ProcessState.String(), "killed")
}

func TestAClosedProgramExitsAndStaysSo(t *testing.T) {
	s := started(t, time.Minute, echoQuestion)
	s.Close()
	testkit.Equal(t, s.process.cmd.ProcessState.Success(), true)
	_, err := s.Rate(t.Context(), asking("1"))
	testkit.Contains(t, fmt.Sprint(err), "is not running")
}
