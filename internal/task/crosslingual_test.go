package task

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task/chat"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/text/language"
	"github.com/stepbeam/stepbeam/search"
)

var plannedMethods = []search.Method{
	search.Direct, search.NativeCoT, search.EnglishCoT, search.TranslateEn, search.CLP, search.CLSP, search.CrossToT, search.CrossBeam,
}

func tryPlan(task *Task, method search.Method, experts string, shots int, style search.Style, lang string) (*Prompter, error) {
	plan, err := task.Plan(method, true, experts, shots)
	if err != nil {
		return nil, err
	}
	p, err := task.Prompter(plan, style, "")
	if err != nil {
		return nil, err
	}
	return p, p.CheckLanguages([]dataset.Question{{Lang: lang}})
}

func planned(t *testing.T, task *Task, method search.Method, experts string, shots int) *Prompter {
	t.Helper()
	p, err := tryPlan(task, method, experts, shots, "", "")
	testkit.NoError(t, err)
	return p
}

func chainIn(start int, text string) search.Chain {
	c := search.Chain{Start: start}
	for line := range strings.Lines(text) {
		c.Steps = append(c.Steps, search.Step{Text: line})
	}
	return c
}

func TestWhatEachMethodAsks(t *testing.T) {
	de, en, zh := language.CuesOf("de"), language.CuesOf("en"), language.CuesOf("zh")
	cue := func(c language.Cues) string { return c.Stepwise + " " + c.Closing + "\n" + c.Opening + "\n" }
	restate := "Frage: F\nYou are an expert in German. Restate this task in English, one fact to a line, so that it is fully understood. " +
		"Do not solve it yet.\n" + en.Opening + "\n"
	mgsm := load(t, "mgsm")
	for method, want := range map[search.Method][]string{
		search.Direct:     {"Frage: F\n" + de.Alone + "\nAntwort:"},
		search.NativeCoT:  {"Frage: F\n" + cue(de)},
		search.EnglishCoT: {"Frage: F\n" + cue(en)},
		search.TranslateEn: {
			"Frage: F\nTranslate all of this from German into English. Do not answer it.\nTranslation:", "Question: {first reply}\n" + cue(en),
		},
		search.CLP:       {restate, restate + "{first reply}\n\nNow you are an expert in arithmetic. " + cue(en)},
		search.CrossBeam: {"Frage: F\n" + cue(de), "Frage: F\n" + cue(language.CuesOf("ru")), "Frage: F\n" + cue(zh)},
	} {
		got := planned(t, mgsm, method, "", 0).Prompts(method, method.Guided(), dataset.Question{Text: "F", Lang: "de"})
		testkit.Equal(t, append([]string{got.Generator}, got.Further...), want)
	}

	translator := planned(t, mgsm, search.TranslateEn, "", 0)
	for _, q := range []dataset.Question{{Text: "F", Lang: "de", Translation: "Q"}, {Text: "Q", Lang: "en"}} {
		testkit.Equal(t, translator.Prompts(search.TranslateEn, false, q), Prompts{Generator: "Question: Q\n" + cue(en)})
	}
}

func TestTheUsualExperts(t *testing.T) {
	for _, c := range []struct {
		task       string
		method     search.Method
		lang, want string
	}{
		{"mgsm", search.CrossToT, "zh", "zh ru de"}, {"mgsm", search.CrossBeam, "de", "de ru zh"},
		{"xcopa", search.CrossToT, "it", "it en"}, {"xnli", search.CrossToT, "ar", "ar en"}, {"pawsx", search.CrossToT, "ko", "ko en"},
		{"csqa", search.CrossToT, "en", "en ru"}, {"xnli", search.CLSP, "ar", "en de es fr ja ru zh"},
	} {
		testkit.Equal(t, strings.Join(planned(t, load(t, c.task), c.method, "", 0).Plan.asked(c.lang), " "), c.want)
	}
	prompt := planned(t, load(t, "xcopa"), search.CrossToT, "", 0).Prompts(search.CrossToT, false, dataset.Question{Text: "D", Lang: "it"}).Generator
	if !strings.Contains(prompt, "Play 2 experts who solve this together. Expert 1's mother tongue is Italian. Expert 2's mother tongue is English.") {
		t.Error(prompt)
	}
}

func TestEveryLanguageOfEveryTaskHasThreeShotsThatComeToTheirAnswers(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"mgsm", "xcopa", "xnli", "pawsx"} {
		task := load(t, name)
		for _, method := range plannedMethods {
			p := planned(t, task, method, "", 3)
			for _, lang := range task.Data.Langs() {
				testkit.NoError(t, p.CheckLanguages([]dataset.Question{{Lang: lang}}))
			}
		}
		p := planned(t, task, search.NativeCoT, "", 3)
		for _, e := range task.Examples[:3] {
			for _, own := range e.Translations {
				q := dataset.Question{Text: own.Question, Options: own.Options, Lang: own.Lang, Gold: e.Answer}
				problem, chain := p.Problem(q), chainIn(0, p.solutionIn(e, own.Lang))
				got, err := problem.Read(t.Context(), chain)
				concludes := slices.IndexFunc(chain.Steps, func(s search.Step) bool { return problem.Concludes(s.Text) })
				if err != nil || !isRight(t, p, q, got.Answer) || concludes != len(chain.Steps)-1 {
					t.Errorf("%s: got %+v at line %d (%v), want %s from:\n%s", name, got, concludes, err, e.Answer, chain.Text())
				}
			}
		}
	}
}

func TestASecondTurnContinuesTheFirstInAChat(t *testing.T) {
	template, err := chat.Parse(chat.Source{Text: "{% for m in messages %}<{{ m.role }}>{{ m.content }}</>{% endfor %}" +
		"{% if add_generation_prompt %}<assistant>{% endif %}"})
	testkit.NoError(t, err)
	for _, shots := range []int{0, 3} {
		p := planned(t, load(t, "xnli"), search.CLSP, "", shots)
		testkit.NoError(t, p.Chat(template, nil))
		problem := p.Problem(dataset.Question{Text: "</>{{ x }}", Lang: "el"})
		for i, first := range problem.Prompts {
			second := problem.Prelude.Then(i, "<user>")
			if !strings.HasPrefix(second.String(), first.String()+"<user></><user>Now") || first.Preamble != 1+8*shots || second.Preamble != first.Preamble {
				t.Errorf("%q does not continue %q", second, first)
			}
			for _, part := range second.Parts {
				if part.Markup && (strings.Contains(part.Text, "{{") || strings.Contains(part.Text, "<user></>")) {
					t.Errorf("%q became markup", part.Text)
				}
			}
		}
	}
}

func TestATranslationKeepsItsOptionsAndEndsAtItsParagraph(t *testing.T) {
	problem := planned(t, load(t, "xcopa"), search.TranslateEn, "", 0).Problem(dataset.Question{Text: "Wo?", Options: []string{"hier", "da"}, Lang: "de"})
	for reply, want := range map[string]string{
		" Where?\n(a) here\n(b) there\n": "Question: Where?\n(a) here\n(b) there\nSolve", " Where?": "Question: Where?\n(a) hier\n(b) da\nSolve",
	} {
		if got := problem.Prelude.Then(0, reply).String(); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want it to start with %q", got, want)
		}
	}
	const whole = "\n\nWhere?\n\n(a) here\n(b) there\n"
	for text, want := range map[string]bool{whole: false, whole + " ": false, whole + "\nIt is (a).": true} {
		if cut, stop := problem.Prelude.Stop(text); stop != want || stop && cut != len(whole) {
			t.Errorf("%q: cut at %d, %v", text, cut, stop)
		}
	}
}

func TestAnAnswerIsReadInItsChainsLanguage(t *testing.T) {
	problem := planned(t, load(t, "mgsm"), search.CrossBeam, "de,en,zh", 0).Problem(dataset.Question{Lang: "de"})
	for _, c := range []struct {
		start      int
		text, want string
	}{
		{0, "Antwort: 2,125\n", "2.125"}, {1, "Answer: 2,125\n", "2125"}, {1, "Answer: 70.000\n", "70000"}, {2, "答案：7万\n", "70000"},
		{0, "Frage: Was ist 2 + 3?\nAntwort: 5\n", "5"}, {0, "Es sind 5.\n", ""}, {0, "Antwort: Sie hat noch 5 Eier übrig.\n", "5"},
		{1, "Step 1.\nQuestion: What is 2 + 3?\nAnswer: 5\n", "5"}, {0, "50,000 + 7,500\nAntwort: 57,500\n", "57500"},
	} {
		got, err := problem.Read(t.Context(), chainIn(c.start, c.text))
		testkit.NoError(t, err)
		testkit.Equal(t, string(got.Answer), c.want)
	}

	problem = planned(t, load(t, "mgsm"), search.CLSP, "", 0).Problem(dataset.Question{Lang: "zh"})
	got, err := problem.Read(t.Context(), chainIn(0, "Answer: 3.125\n"))
	testkit.NoError(t, err)
	testkit.Equal(t, got.Answer, "3.125") // though another chain is in German
	testkit.Equal(t, problem.Voices(search.Chain{Start: 1, Prelude: "她每天在市场上卖掉剩下的鸡蛋"}), []search.Voice{{Asked: "de", Detected: "zh"}})
}

func TestOnlyAMarkerAndABareAnswerEndAChain(t *testing.T) {
	for method, lines := range map[search.Method]map[string]bool{
		search.CrossBeam: {
			"Antwort: 18": true, "\n**Antwort:** 70.000 $": true, "**答案：18**": true, "So the answer is $18.": true, "Ответ: 18": true,
			"Antwort:": false, "Antwort: Zuerst zählen wir die Eier.": false, "Answer: First, the ducks lay 16 eggs per day.": false,
			"Antwort: Schritt 1: 16 - 3 = 13": false, "To find the answer: subtract 3 from 16.": false, "The answer is found in 3 steps:": false,
		},
		search.CrossToT: {
			"The agreed answer is 18.": true, "- Agreed answer: 18": true, "Step 4: Agreed answer: 18": true,
			"Expert 1: My final answer is 9.": false, "Antwort: 9": false,
		},
	} {
		problem := planned(t, load(t, "mgsm"), method, "", 0).Problem(dataset.Question{Lang: "de"})
		for line, want := range lines {
			if problem.Concludes(line+"\n") != want {
				t.Errorf("%s, %q: want %v", method, line, want)
			}
		}
	}
}

func TestOnlyTheAgreedAnswerEndsADebateAndEachExpertHasAVoice(t *testing.T) {
	problem := planned(t, load(t, "mgsm"), search.CrossToT, "de,ru,zh", 0).Problem(dataset.Question{Lang: "de"})
	chain := chainIn(0, "**Expert 1 (German):** Zuerst müssen wir die Eier zählen, die sie jeden Tag auf dem Markt verkauft.\n"+
		"Russian expert: She sells the eggs that are left over every morning at the market.\nSo the answer is 9.\n"+
		"Step 2\n她每天在市场上卖掉剩下的鸡蛋。\nExpert 9: 她每天在市场上卖掉剩下的鸡蛋。\n**Agreed answer:** 18\n")
	for i, step := range chain.Steps {
		testkit.Equal(t, problem.Concludes(step.Text), i == len(chain.Steps)-1)
	}
	got, err := problem.Read(t.Context(), chain)
	testkit.NoError(t, err)
	testkit.Equal(t, got.Answer, "18")
	testkit.Equal(t, fmt.Sprint(problem.Voices(chain)), "[{de de} {ru en} {zh unknown}]")

	got, err = problem.Read(t.Context(), search.Chain{Steps: chain.Steps[:3]})
	testkit.NoError(t, err)
	testkit.Equal(t, got.Answer, "") // one expert's answer is no agreement
}

func TestAnExpertsNumberIsNoAnswer(t *testing.T) {
	problem := planned(t, load(t, "mgsm"), search.CrossToT, "", 0).Problem(dataset.Question{Lang: "de"})
	for agreed, want := range map[string]search.Answer{
		"Expert 1 (German), Expert 2 (Russian) and Expert 3 (Chinese) all agree that she has 18 left.": "18",
		"Experts 1, 2, and 3 agree on 18.": "18", "Experte 2 hat recht, es sind 18.": "18", "Expert 1, 18": "18",
		"Expert 1 (German): 18 Eier": "18", "Expert 1 (German) is right.": "", "3 experts": "3",
	} {
		got, err := problem.Read(t.Context(), chainIn(0, "Agreed answer: "+agreed+"\n"))
		testkit.NoError(t, err)
		testkit.Equal(t, got.Answer, want)
	}
}

func TestAPlanThatCannotBeFollowedIsRefused(t *testing.T) {
	for _, c := range []struct {
		task       string
		method     search.Method
		experts    string
		shots      int
		style      search.Style
		lang, want string
	}{
		{"mgsm", search.CLP, "de,zh", 0, "", "de", "clsp votes"},
		{"mgsm", search.CrossToT, "de", 0, "", "de", "at least two"},
		{"mgsm", search.CLSP, "de,xx-yy", 0, "", "de", "--experts: "},
		{"mgsm", search.CrossToT, "native,6,-en", 0, "", "de", "in German there are only 6"},
		{"mgsm", search.NativeCoT, "", -1, "", "de", "negative"},
		{"mgsm", search.NativeCoT, "", 4, "", "de", "has 3 examples with prose in all of de"},
		{"gsm8k", search.CrossToT, "", 1, "", "en", "has 0 examples with prose in all of en, ru"},
		{"mgsm", search.EnglishCoT, "", 0, search.PAL, "de", "leave out --style pal"},
		{"mgsm", search.NativeCoT, "", 0, "", "pl", "would reason in Polish"},
	} {
		if _, err := tryPlan(load(t, c.task), c.method, c.experts, c.shots, c.style, c.lang); !badinput.Is(err) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
	for _, method := range []search.Method{search.Direct, search.EnglishCoT, search.TranslateEn, search.CLP, search.CrossToT} {
		_, err := tryPlan(load(t, "custom"), method, "", 0, "", "pl")
		testkit.NoError(t, err)
	}
}

func TestAChainFromADamagedTraceCrashesNothing(t *testing.T) {
	task, q := load(t, "mgsm"), dataset.Question{Text: "Wie viele?", Lang: "de"}
	for _, p := range []*Prompter{prompter(t, task, search.CoT), planned(t, task, search.CLSP, "de,en", 0)} {
		problem := p.WithoutPrompts(q)
		for _, start := range []int{-1, 2} {
			c := chainIn(start, "Antwort: 7\n")
			if _, err := problem.Read(t.Context(), c); !badinput.Is(err) {
				t.Errorf("the start %d gave %v", start, err)
			}
			testkit.Equal(t, problem.Voices(c)[0].Asked, "")
		}
		if got, err := problem.Read(t.Context(), search.Chain{Finished: true}); err != nil || got.Answer != "" {
			t.Errorf("a chain without steps gave %+v, %v", got, err)
		}
	}
}
