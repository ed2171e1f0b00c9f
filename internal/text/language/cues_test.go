package language

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/unicode/norm"
)

// ownNames holds each language's name as its stepwise cue inflects it.
var ownNames = map[string]string{
	"ar": "العربية", "bg": "български", "bn": "বাংলা", "de": "Deutsch", "el": "ελληνικά",
	"en": "English", "es": "español", "et": "eesti", "fr": "français", "hi": "हिंदी",
	"ht": "kreyòl", "id": "Indonesia", "it": "italiano", "ja": "日本語", "ko": "한국어",
	"pt": "português", "qu": "qhichwa", "ru": "русском", "sw": "Kiswahili", "ta": "தமிழில்", "te": "తెలుగు",
	"th": "ภาษาไทย", "tr": "Türkçe", "ur": "اردو", "vi": "tiếng Việt", "zh": "中文",
}

func TestEveryLanguageOfTheBenchmarksHasCues(t *testing.T) {
	want := strings.Fields("ar bg bn de el en es et fr hi ht id it ja ko pt qu ru sw ta te th tr ur vi zh")
	if got := WithCues(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if CuesOf("fi") != CuesOf(English) {
		t.Error("a language without cues does not get the English ones")
	}
}

func TestCuesHaveNoUnknownKey(t *testing.T) {
	decoder := yaml.NewDecoder(strings.NewReader(string(cuesFile)))
	decoder.KnownFields(true)
	if err := decoder.Decode(new(map[string]Cues)); err != nil {
		t.Error(err)
	}
}

func TestEveryCueIsOneLineInNormalForm(t *testing.T) {
	for _, code := range WithCues() {
		fields := reflect.ValueOf(CuesOf(code))
		for i := range fields.NumField() {
			cue := fields.Field(i).String()
			if cue == "" || cue != strings.TrimSpace(cue) || strings.Contains(cue, "\n") || !norm.NFC.IsNormalString(cue) {
				t.Errorf("%s: %s is %q", code, fields.Type().Field(i).Name, cue)
			}
		}
	}
}

func TestLabelsDifferAndEndInTheirLanguagesColon(t *testing.T) {
	for _, code := range WithCues() {
		c, colon := CuesOf(code), ":"
		if code == "ja" || code == "zh" {
			colon = "："
		}
		labels := []string{c.Question, c.Answer, c.Premise, c.Hypothesis, c.First, c.Second}
		for i, label := range labels {
			if word, ok := strings.CutSuffix(label, colon); !ok || word != strings.TrimSpace(word) {
				t.Errorf("%s: %q does not end in a word and %q", code, label, colon)
			}
			if slices.Contains(labels[:i], label) {
				t.Errorf("%s: %q labels two things", code, label)
			}
		}
	}
}

func TestInstructionsNameTheLanguageAndTheAnswersLabel(t *testing.T) {
	for _, code := range WithCues() {
		c := CuesOf(code)
		if name := ownNames[code]; name == "" || !strings.Contains(c.Stepwise, name) {
			t.Errorf("%s: %q does not name the language as %q", code, c.Stepwise, name)
		}
		if !strings.Contains(c.Closing, c.Answer) {
			t.Errorf("%s: %q does not quote %q", code, c.Closing, c.Answer)
		}
	}
}

func TestQuestionsOfferTheWordsForTheirAnswers(t *testing.T) {
	// In order and without overlap, since one word may hold another: ใช่, ไม่ใช่.
	offers := func(question string, words ...string) (found bool) {
		rest := strings.ToLower(question)
		for _, word := range words {
			if _, rest, found = strings.Cut(rest, word); !found {
				return false
			}
		}
		return true
	}
	for _, code := range WithCues() {
		c := CuesOf(code)
		if c.Yes == c.No || c.Yes == c.Maybe || c.No == c.Maybe || c.Cause == c.Effect {
			t.Errorf("%s: two cues that must differ are the same: %+v", code, c)
		}
		if !offers(c.Implies, c.Yes, c.No, c.Maybe) {
			t.Errorf("%s: %q does not offer %q, %q and %q", code, c.Implies, c.Yes, c.No, c.Maybe)
		}
		if !offers(c.Paraphrase, c.Yes, c.No) || offers(c.Paraphrase, c.Maybe) {
			t.Errorf("%s: %q does not offer just %q and %q", code, c.Paraphrase, c.Yes, c.No)
		}
	}
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"de": "de", "DE": "de", " de\n": "de", "deu": "de", "ger": "de", "de_AT": "de", "DE-at": "de",
		"zh-Hans": "zh", "zh_TW": "zh", "zh-Hant-HK": "zh", "cmn": "zh", "es-419": "es", "swh": "sw", "in": "id",
		"German": "de", "CHINESE": "zh", "haitian creole": "ht", "Bangla": "bn", "Bengali": "bn",
		"Deutsch": "de", "中文": "zh", "Русский": "ru", "Portuguese": "pt", "Kiswahili": "sw",
		"fi": "fi", "nl-BE": "nl", "no": "no", "haw": "haw", // these have no cues
	} {
		if got, err := Parse(text); got != want || err != nil {
			t.Errorf("Parse(%q) = %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestParseRefusesWhatIsNoLanguage(t *testing.T) {
	for _, text := range []string{
		"", " ", "und", "und-DE", "und-Latn", "root", "mul", "zxx", "mis", "all", "ALL", "x-foo", "xx", "qaa",
		"d", "12", "de,zh", "de zh", "de-", "Germann", "\xff", "de\x00", strings.Repeat("de-", 1000),
	} {
		if got, err := Parse(text); err == nil {
			t.Errorf("Parse(%.40q) = %q, want an error", text, got)
		} else if len(err.Error()) > 200 {
			t.Errorf("Parse(%.40q) has an error of %d bytes", text, len(err.Error()))
		}
	}
}

func TestName(t *testing.T) {
	for code, want := range map[string]string{
		"en": "English", "de": "German", "zh": "Chinese", "bn": "Bengali", "ht": "Haitian Creole", "fi": "Finnish",
	} {
		if got := Name(code); got != want {
			t.Errorf("Name(%q) = %q, want %q", code, got, want)
		}
	}
	for _, code := range WithCues() {
		for _, text := range []string{code, Name(code)} {
			if got, err := Parse(text); got != code || err != nil {
				t.Errorf("Parse(%q) = %q, %v; want %q", text, got, err, code)
			}
		}
	}
}
