package search

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/enginetest"
)

// inLanguages poses the scripted problem once for each language. To the script, a chain starts with its language's name.
func inLanguages(names ...string) Problem {
	p := problem(CoT)
	first := p.Prompts[0]
	p.Prompts = nil
	for _, name := range names {
		p.Prompts = append(p.Prompts, first.Append(name+":"))
	}
	return p
}

// inTwoTurns follows each reply with "go:".
func inTwoTurns(names ...string) Problem {
	p := inLanguages(names...)
	p.Prelude = &Prelude{Then: func(start int, reply string) engine.Prompt { return p.Prompts[start].Append(reply + "go:") }}
	return p
}

func using(m Method) func(*Settings) { return func(s *Settings) { s.Method = m } }

func TestASecondTurnComputesOnlyWhatIsNew(t *testing.T) {
	fake := script{next: map[string]odds{"en:": {"restated\n": 1}, "en:restated\ngo:": {"=4\n": 1}}}.model(t, enginetest.Options{})
	result, _ := solve(t, fake, inTwoTurns("en"), using(CLP))
	if result.Answer != "4" || result.Chain.Prelude != "restated\n" || result.Chain.Text() != "=4\n" {
		t.Errorf("got %+v", result.Chain)
	}
	if want := len("solve Q\nen:") + 1 + len("go:"); fake.Rows() != want || result.Cost.ComputedTokens != want {
		t.Errorf("%d rows were computed and %d reported, want %d", fake.Rows(), result.Cost.ComputedTokens, want)
	}
}

func TestAFirstTurnThatIsCutOffOrEmptyGivesNoAnswer(t *testing.T) {
	fake := script{next: map[string]odds{
		"en:": {"on\n": 1}, "en:on\n": {"and on\n": 1}, "en:on\nand on\ngo:": {"=4\n": 1}, "de:go:": {"=4\n": 1},
	}}.model(t, enginetest.Options{})
	for name, want := range map[string]Status{"en": CutOff, "de": NoAnswer} {
		result, rounds := solve(t, fake, inTwoTurns(name), func(s *Settings) { s.Method, s.MaxTokens = CLP, 2 })
		replayed, err := Replay(t.Context(), inTwoTurns(name), Settings{Method: CLP, TopP: 1, MaxTokens: 2}, Recording{Rounds: rounds})
		if result.Status != want || err != nil || replayed.Status != want {
			t.Errorf("%s: got %s, and replayed %s (%v), want %s", name, result.Status, replayed.Status, err, want)
		}
	}
}

func TestCLSPVotesAndTheEarliestWinsATie(t *testing.T) {
	s := script{next: map[string]odds{}}
	for name, answer := range map[string]string{"a": "1", "b": "2", "c": "2", "d": "1", "e": "2"} {
		s.next[name+":"], s.next[name+":x\ngo:"] = odds{"x\n": 1}, odds{"=" + answer + "\n": 1}
	}
	for _, name := range []string{"a", "d"} { // their P is the lowest
		s.next[name+":x\ngo:"] = odds{"=1\n": 1, "=1 \n": 1}
	}
	fake := s.model(t, enginetest.Options{})
	for names, want := range map[string]struct {
		answer Answer
		chains int
	}{"a b": {"1", 2}, "b a": {"2", 2}, "a b c d": {"1", 4}, "a b c": {"2", 3}, "b c e a d": {"2", 3}} {
		result, _ := solve(t, fake, inTwoTurns(strings.Fields(names)...), using(CLSP))
		if result.Answer != want.answer || len(result.Chains) != want.chains {
			t.Errorf("%s: got %s from %d chains, want %v", names, result.Answer, len(result.Chains), want)
		}
	}
}

func TestAChainThatStatesNoAnswerIsAskedForOne(t *testing.T) {
	fake := script{next: map[string]odds{
		"mute:": {"think\n": 1}, "mute:think\n=": {"7\n": 0.6, "8\n": 0.4}, "clear:": {"=4\n": 1},
	}}.model(t, enginetest.Options{})
	for name, want := range map[string][2]string{"mute": {"7", "=7\n"}, "clear": {"4", ""}} {
		p := inLanguages(name)
		p.Markers = []string{"="}
		for seed := range uint64(8) {
			result, _ := solve(t, fake, p, func(s *Settings) { s.Method, s.Seed = NativeCoT, seed })
			if got := [2]string{string(result.Answer), result.Chain.Closing}; got != want || len(result.Chain.Steps) != 1 {
				t.Errorf("%s: got %+v, want %q", name, result.Chain, want)
			}
		}
	}
}

func TestDirectSamplesOnlyAsTheCrossLingualBaseline(t *testing.T) {
	fake := script{next: map[string]odds{"": {"=1\n": 0.6, "=2\n": 0.4}}}.model(t, enginetest.Options{})
	p := problem(CoT)
	p.Direct = new(problem(CoT))
	for builtFor, want := range map[Method]int{"": 1, Direct: 2} {
		p.Direct.BuiltFor = builtFor
		answers := map[Answer]bool{}
		for seed := range uint64(20) {
			result, _ := solve(t, fake, p, func(s *Settings) { s.Method, s.Seed = Direct, seed })
			answers[result.Answer] = true
		}
		if len(answers) != want {
			t.Errorf("posed for %q, it gave %v", builtFor, answers)
		}
	}
}

// twoScripts has two languages that each choose between two steps and then answer. A line of
// "en" is one token. One of "zh" is one too or, if spelled, a token for each byte, nearly all certain.
func twoScripts(t *testing.T, spelled bool) *enginetest.Fake {
	t.Helper()
	next := map[string]odds{
		"en:": {"good\n": 0.3, "fair\n": 0.7}, "en:good\n": {"=1\n": 1}, "en:fair\n": {"=1\n": 1},
		"zh:": {"甲一二三\n": 0.3, "乙一二三\n": 0.7}, "zh:甲一二三\n": {"=2\n": 1}, "zh:乙一二三\n": {"=2\n": 1},
	}
	if spelled {
		lines := next["zh:"]
		next["zh:"] = odds{}
		for line, p := range lines {
			next["zh:"][line[:1]] = p
			for i := 1; i < len(line); i++ {
				next["zh:"+line[:i]] = odds{line[i : i+1]: 1}
			}
		}
	}
	return script{next, map[string]float64{"good\n": 0.7, "fair\n": 0.5, "甲一二三\n": 0.6, "乙一二三\n": 0.45}}.model(t, enginetest.Options{})
}

func TestTokenizationCannotDecideBetweenLanguages(t *testing.T) {
	narrow := func(m Method, pick Pick) func(*Settings) {
		return func(s *Settings) { s.Method, s.Pick, s.Beams, s.Rollouts = m, pick, 2, 24 }
	}
	if result, _ := solve(t, twoScripts(t, true), inLanguages("en", "zh"), narrow(Beam, Best)); result.Answer != "2" {
		t.Fatalf("plain beam search should fall for the spelled language, and answered %s", result.Answer)
	}
	for _, pick := range []Pick{Best, Vote, Weighted} {
		for _, spelled := range []bool{false, true} {
			result, rounds := solve(t, twoScripts(t, spelled), inLanguages("en", "zh"), narrow(CrossBeam, pick))
			if result.Answer != "1" || !near(result.Chain.Score*result.Chain.Score, 0.7*0.5) {
				t.Errorf("%s, spelled %v: got %+v", pick, spelled, result.Chain)
			}
			settings := DefaultSettings()
			narrow(CrossBeam, pick)(&settings)
			replayed, err := Replay(t.Context(), inLanguages("en", "zh"), settings, Recording{Rounds: rounds})
			if err != nil || !slices.Equal(texts(replayed.Chains), texts(result.Chains)) {
				t.Errorf("%s: replayed %q (%v), want %q", pick, texts(replayed.Chains), err, texts(result.Chains))
			}
		}
	}
}

func TestLimitsAcrossLanguagesDoNotCountTheModelsTokens(t *testing.T) {
	for _, spelled := range []bool{false, true} {
		for limit, want := range map[int]Status{3: CutOff, 4: Answered} { // four wide characters and a line break are 13 letters
			result, _ := solve(t, twoScripts(t, spelled), inLanguages("zh"), func(s *Settings) { s.Method, s.MaxStepTokens = CrossBeam, limit })
			if result.Status != want {
				t.Errorf("spelled %v, a limit of %d: got %s, want %s", spelled, limit, result.Status, want)
			}
		}
	}
}

func TestNoLanguageDropsOutForWantOfContext(t *testing.T) {
	fake := script{next: map[string]odds{"en:": {"=4\n": 1}, "en:=4\ngo:": {"=4\n": 1}}}.model(t, enginetest.Options{Cells: 60})
	for method, pose := range map[Method]func(...string) Problem{CrossBeam: inLanguages, CLSP: inTwoTurns} {
		p, solver := pose(strings.Repeat("x", 100), "en"), Solver{Generator: fake, Settings: DefaultSettings()}
		p.BuiltFor, solver.Settings.Method = method, method
		if result, err := solver.Solve(t.Context(), p); !tooLong(err) {
			t.Errorf("%s: got %s, %v", method, result.Status, err)
		}
	}
}

func TestALanguageWhosePromptPassesTheTrainedLengthDropsOut(t *testing.T) {
	long := strings.Repeat("x", 100)
	fake := script{next: map[string]odds{"en:": {"=4\n": 1}, "en:=4\ngo:": {"=4\n": 1}}}.model(t, enginetest.Options{TrainedLength: 60})
	for method, pose := range map[Method]func(...string) Problem{CrossBeam: inLanguages, CLSP: inTwoTurns} {
		if result, _ := solve(t, fake, pose(long, "en"), using(method)); result.Answer != "4" {
			t.Errorf("%s: got %+v", method, result)
		}
		p, solver := pose(long, long), Solver{Generator: fake, Settings: DefaultSettings()}
		p.BuiltFor, solver.Settings.Method = method, method
		if result, err := solver.Solve(t.Context(), p); !tooLong(err) || result.Status != TooLong {
			t.Errorf("%s, with no room in any language: got %s, %v", method, result.Status, err)
		}
	}
}

func TestTheJudgeNeverSeesAnAnswerThatWasAskedFor(t *testing.T) {
	fake := script{
		next:     map[string]odds{"en:": {"think": 1}, "en:think\n=": {"7\n": 1}},
		verdicts: map[string]float64{"think\n": 0.9, "=7\n": 0.1},
	}.model(t, enginetest.Options{})
	p := inLanguages("en")
	p.Markers = []string{"="}
	if result, _ := solve(t, fake, p, using(CrossBeam)); result.Answer != "7" || !near(result.Chain.Score, 0.9) {
		t.Errorf("got %+v", result.Chain)
	}
}

func TestEveryChainOfAResultHasItsVoices(t *testing.T) {
	p := inLanguages("en", "zh")
	p.Voices = func(c Chain) []Voice { return []Voice{{Detected: fmt.Sprint(c.Start)}} }
	result, _ := solve(t, twoScripts(t, false), p, using(CrossBeam))
	for _, c := range append(result.Chains, result.Chain) {
		if !slices.Equal(c.Voices, p.Voices(c)) {
			t.Errorf("got %+v", c)
		}
	}
}

func TestAProblemMustSuitItsMethod(t *testing.T) {
	marked := inLanguages("en", "de")
	marked.Markers = []string{"="}
	posed := func(p Problem, m Method) Problem {
		p.BuiltFor = m
		return p
	}
	for method, p := range map[Method]Problem{
		CrossBeam: posed(inTwoTurns("en"), CrossBeam), SelfConsistency: inTwoTurns("en"), CLSP: posed(marked, CLSP),
		CrossToT: problem(CoT), Greedy: posed(problem(CoT), CrossToT), CLP: posed(problem(CoT), CrossToT),
	} {
		solver := Solver{Settings: DefaultSettings()}
		solver.Settings.Method = method
		if _, err := solver.Solve(t.Context(), p); err == nil {
			t.Errorf("%s took the problem", method)
		}
	}
}
