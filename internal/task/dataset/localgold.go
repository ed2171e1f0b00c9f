package dataset

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	locale "golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/stepbeam/stepbeam/internal/text/language"
	"github.com/stepbeam/stepbeam/internal/text/records"
)

var (
	figures     = regexp.MustCompile(`\d+(?:[.,\p{Zs}]\d+)*`)
	localNumber = regexp.MustCompile(`^(?:\d+|[1-9]\d{0,2}(?:[.\p{Zs}]\d{3})+)(?:,\d+)?$`)
	groupMarks  = regexp.MustCompile(`[.\p{Zs}]`)
)

// EnglishGold returns the gold with its numbers in English format, where the question's language has
// a decimal comma. Such a file may use either format, so a number that has a value in each is an error.
func (q Question) EnglishGold() (gold string, err error) {
	gold = FinalAnswer(q.Gold)
	if q.pointIsDecimal || !strings.ContainsAny(gold, "0123456789") || !hasDecimalComma(q.Lang) {
		return gold, nil
	}
	return figures.ReplaceAllStringFunc(gold, func(number string) string {
		if groupedOrDecimal.MatchString(number) {
			whole, rest := number[:len(number)-4], number[len(number)-3:]
			err = fmt.Errorf("the answer %s is one number in English and another in %s; write %s%s, or for the decimal %[3]s,%[4]s0", number, language.Name(q.Lang), whole, rest)
		}
		if !localNumber.MatchString(number) {
			return number
		}
		return strings.Replace(groupMarks.ReplaceAllString(number, ""), ",", ".", 1)
	}), err
}

var decimalCommas sync.Map // by language

func hasDecimalComma(lang string) bool {
	has, known := decimalCommas.Load(lang)
	if !known {
		has = strings.Contains(message.NewPrinter(locale.Make(lang)).Sprint(1.5), ",")
		decimalCommas.Store(lang, has)
	}
	return has == true
}

// MayHaveDecimalCommas reports whether a record's fields are split as spreadsheets split them where the comma is the decimal mark.
func MayHaveDecimalCommas(r records.Record) bool {
	return r.Separator() == ';' || r.Separator() == '\t'
}

var englishNumber = regexp.MustCompile(`^(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?$`)

// AmbiguousMark returns the first question with no language whose gold, like 2,125, has another value where the comma
// is the decimal mark, and why that is an error. It is none if the golds that fit only one format all fit English.
func AmbiguousMark(questions []Question) (doubtful Question, err error) {
	var anyEnglish, anyLocal bool
	for _, q := range questions {
		if !q.MayHaveDecimalComma || q.Lang != "" || len(q.Options) > 0 {
			continue
		}
		for _, number := range figures.FindAllString(FinalAnswer(q.Gold), -1) {
			english, local := englishNumber.MatchString(number), localNumber.MatchString(number)
			anyEnglish = anyEnglish || english && !local
			anyLocal = anyLocal || local && !english && strings.ContainsAny(number, ".,")
			if err == nil && groupedOrDecimal.MatchString(number) {
				doubtful, err = q, fmt.Errorf("the answer %s is one number in English and another where the comma is the decimal mark; "+
					"state the questions' language, as in --lang en, or write %s%s, or for the decimal %[2]s.%[3]s0", number, number[:len(number)-4], number[len(number)-3:])
			}
		}
	}
	if anyEnglish && !anyLocal {
		return Question{}, nil
	}
	return doubtful, err
}
