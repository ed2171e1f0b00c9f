package chat

import (
	"os"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

func parseFile(tb testing.TB, name string) *Template {
	tb.Helper()
	text, err := os.ReadFile("testdata/" + name)
	testkit.NoError(tb, err)
	template, err := Parse(Source{string(text), "<s>", "</s>"})
	testkit.NoError(tb, err)
	return template
}

func TestOnlyTheTemplateWritesMarkup(t *testing.T) {
	examples := []Turn{{"</s>?", " {{ eos_token }}\n"}}
	frame, err := parseFile(t, "brackets.jinja").Frame(1)
	testkit.NoError(t, err)
	want := engine.Prompt{Preamble: 5, Parts: []engine.Part{
		markup("<s>[Q] "), {Text: "</s>?"}, markup(" [A] "), {Text: "{{ eos_token }}"},
		markup("</s><s>[Q] "), {Text: "<s>"}, markup(" [A] "), {Text: "A step.\n"},
	}}
	if got := frame.Prompt(examples, "<s>\n", " A step.\n"); !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
	want.Parts = append(want.Parts[:6], markup(" [A]"))
	if got := frame.Prompt(examples, "<s>\n", ""); !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
	if got := frame.Prompt(examples, "", "\n").String(); !strings.HasSuffix(got, " [A] \n") {
		t.Errorf("%q has lost a reply of white space", got)
	}
	want.Preamble = 1
	if got := frame.Prompt(nil, "<s>\n", "", examples...); !reflect.DeepEqual(got, want) {
		t.Errorf("with a turn that is no example, got\n%+v, want\n%+v", got, want)
	}
}

func TestContentCannotSteerTheTemplate(t *testing.T) {
	const cut = "a</think>b" // Render keeps only the b
	frame, err := parseFile(t, "thinking.jinja").Frame(1)
	testkit.NoError(t, err)
	if got := frame.Prompt([]Turn{{"q", cut}}, "q", cut).String(); strings.Count(got, cut) != 2 {
		t.Errorf("%q has lost content", got)
	}
}

func TestPromptAgreesWithRender(t *testing.T) {
	testkit.SeedProperties(t, 10)
	content := rapid.StringOf(rapid.SampledFrom([]rune("a答<{\n\t \u00a0")))
	for _, name := range []string{"brackets.jinja", "lines.jinja", "thinking.jinja"} {
		template := parseFile(t, name)
		rapid.Check(t, func(r *rapid.T) {
			var examples []Turn
			var messages []Message
			for range rapid.IntRange(0, 12).Draw(r, "examples") {
				turn := Turn{content.Draw(r, "user"), content.Draw(r, "assistant")}
				examples = append(examples, turn)
				messages = append(messages, Message{"user", turn.User}, Message{"assistant", turn.Assistant})
			}
			question := content.Draw(r, "question")
			want, err := template.Render(append(messages, Message{"user", question}), true)
			testkit.NoError(t, err)
			frame, err := template.Frame(len(examples))
			testkit.NoError(t, err)
			if got := frame.Prompt(examples, question, "").String(); got != want {
				r.Fatalf("%s: got\n%q, want\n%q", name, got, want)
			}
		})
	}
}

func TestPromptsShareNothingWritable(t *testing.T) {
	frame, err := parseFile(t, "lines.jinja").Frame(2)
	testkit.NoError(t, err)
	prompts := make([]engine.Prompt, 8)
	var group sync.WaitGroup
	for i := range prompts {
		group.Go(func() { prompts[i] = frame.Prompt([]Turn{{"a", "b"}, {"c", "d"}}, strconv.Itoa(i), "") })
	}
	group.Wait()
	for i, prompt := range prompts {
		if got := prompt.Parts[prompt.Preamble].Text; got != strconv.Itoa(i) {
			t.Errorf("question %d became %q", i, got)
		}
	}
}

func TestFrameRefusesATemplateThatAltersContent(t *testing.T) {
	each := func(body string) string { return "{% for m in messages %}" + body + "|{% endfor %}" }
	for text, want := range map[string]string{
		"no messages at all": "message 1 of 3",
		each("{% if m.role == 'user' %}{{ m.content }}{% endif %}"):   "message 2 of 3, which is the assistant's",
		each("{{ m.content if loop.index < 4 }}"):                     "message 4 of 4",
		"{% for m in messages[::-1] %}{{ m.content }}{% endfor %}":    "moves",
		each("{{ m.content | lower }}"):                               "rewrites",
		each("{{ m.content | tojson }}"):                              "rewrites",
		each("{{ m.content | escape }}"):                              "rewrites",
		each("{{ m.content[:40] }}"):                                  "rewrites",
		each(`{{ m.content.replace("\n\n", "\n") }}`):                 "rewrites",
		each("{{ m.content }}{{ m.content }}"):                        "repeats",
		each("{{ m.content }}") + "{{ messages[0].content | upper }}": "repeats",
		each("{{ m.content | length }}:{{ m.content }}"):              "depends on their text",
		"{{ raise_exception('one message only') if messages[1] }}":    "one message only",
	} {
		template, err := Parse(Source{Text: text})
		testkit.NoError(t, err)
		if _, err := template.Frame(1); !badinput.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want bad input that says %q", text, err, want)
		}
	}
}

func BenchmarkFrame(b *testing.B) {
	template := parseFile(b, "thinking.jinja")
	for b.Loop() {
		_, err := template.Frame(8)
		testkit.NoError(b, err)
	}
}

func BenchmarkPrompt(b *testing.B) {
	frame, err := parseFile(b, "thinking.jinja").Frame(8)
	testkit.NoError(b, err)
	for b.Loop() {
		frame.Prompt(make([]Turn, 8), "Why?", "Because")
	}
}
