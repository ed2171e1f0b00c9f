package language

import (
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

func TestExpertsForAQuestion(t *testing.T) {
	for _, c := range []struct{ text, question, want, canonical string }{
		{"de,zh", "fr", "de zh", "de,zh"},
		{" German , ZH_cn,", "de", "de zh", "de,zh"},
		{"native,en", "th", "th en", "native,en"},
		{"native,en", "en", "en ru", "native,en"},
		{"en,native", "en", "ru en", "en,native"},
		{"native,2,-en", "bn", "bn ru de", "native,2,-en"},
		{"-en,native,1,1:most", "ru", "ru de zh", "native,2,-en"},
		{"native,2,-en", "en", "en ru de", "native,2,-en"},
		{"2,ru", "fr", "en de ru", "2,ru"},
		{"7", "sw", "en ru de zh fr ja es", "7"},
		{"7:least", "sw", "es ja fr zh de ru en", "7:least"},
		{"1,2:least", "sw", "en es ja", "1,2:least"},
		{"native,7", "de", "de en ru zh fr ja es", "native,7"},
	} {
		experts, err := ParseExperts(c.text)
		if got := strings.Join(experts.For(c.question), " "); err != nil || got != c.want || experts.String() != c.canonical {
			t.Errorf("%q for %s: got %q as %q (%v), want %q as %q", c.text, c.question, got, experts, err, c.want, c.canonical)
		}
	}
}

func TestExpertsThatMakeNoSenseAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"": "no expert", "-en": "no expert", "de,klingonish": "not a language", "-native": "not a language",
		"de,DE": "de is named twice", "en,-en": "en is named twice", "native,native": "twice",
		"0": "1 to 7", "8": "1 to 7", "-2": "1 to 7", "3:best": ":most or :least", "7,-en": "only 6",
		strings.Repeat("7,", 9): "at most 32",
	} {
		if _, err := ParseExperts(text); !badinput.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want bad input that says %q", text, err, want)
		}
	}
}
