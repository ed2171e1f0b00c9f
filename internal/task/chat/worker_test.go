package chat

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

var worker = []string{os.Args[0], "work"}

func TestMain(m *testing.M) {
	if !slices.Equal(os.Args, worker) {
		m.Run()
	} else if err := Work(); err != nil {
		panic(err)
	}
}

func wantBadInput(t *testing.T, err error, want string) {
	t.Helper()
	if !badinput.Is(err) || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want bad input that says %q", err, want)
	}
}

func TestParseRefusesBrokenTemplates(t *testing.T) {
	for text, want := range map[string]string{
		" \n":                                  "empty",
		strings.Repeat("a", maxTemplateSize+1): "the limit is",
		"a\n{{ 1 + }}":                         "line 2",
		"{% if true %}":                        "does not parse",
		"{{ 'a }}":                             "does not parse",
		"{% endfor %}":                         "does not parse",
	} {
		_, err := Parse(Source{Text: text}, worker...)
		wantBadInput(t, err, want)
	}
}

func TestATemplateCannotReadFiles(t *testing.T) {
	path := filepath.Join(t.TempDir(), "other.jinja")
	testkit.NoError(t, os.WriteFile(path, []byte("{% macro m() %}{% endmacro %}"), 0o644))
	for _, tag := range []string{"include PATH", "extends PATH", "import PATH as other", "from PATH import m"} {
		_, err := Parse(Source{Text: "{% " + strings.Replace(tag, "PATH", "'"+path+"'", 1) + " %}"})
		wantBadInput(t, err, strings.Fields(tag)[0])
	}
}

func TestARunawayTemplateIsStopped(t *testing.T) {
	for name, c := range map[string]struct {
		text, want string
		limit      time.Duration
	}{
		"loops":     {"{% set r = range(999) %}" + strings.Repeat("{% for i in r %}", 5) + strings.Repeat("{% endfor %}", 5), "runs for more than", 50 * time.Millisecond},
		"recursion": {"{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}", "memory", time.Minute},
		"doubling":  {"{% set n = namespace(s='a') %}{% for i in range(30) %}{% set n.s = n.s + n.s %}{% endfor %}", "memory", time.Minute},
		"panic":     {"{{ 'a' * 9000000000000000000 }}", "fails", time.Minute},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := job{Source: Source{Text: c.text}, Conversations: []conversation{{}}, TimeLimit: c.limit}.runIn(worker)
			wantBadInput(t, err, c.want)
		})
	}
}
