package run

import (
	"maps"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/text/language"
	"github.com/stepbeam/stepbeam/search"
)

// Adherence counts the chains that were asked for in some language, by the one that they are in.
// Each of cross-tot's experts counts as a chain.
type Adherence struct {
	AsAsked int `json:"as_asked"`
	Other   int `json:"other"`
	Unknown int `json:"unknown"`
}

// adherenceOf leaves a chain unknown if the detector lacks the language that was
// asked for, since it could then be found only to have disobeyed.
func adherenceOf(chains []search.Chain) (a Adherence) {
	for _, c := range chains {
		for _, voice := range c.Voices {
			switch {
			case voice.Asked == "":
			case voice.Detected == voice.Asked:
				a.AsAsked++
			case voice.Detected == task.UnknownLanguage || !language.Detects(voice.Asked):
				a.Unknown++
			default:
				a.Other++
			}
		}
	}
	return a
}

func (a *Adherence) add(other Adherence) {
	a.AsAsked, a.Other, a.Unknown = a.AsAsked+other.AsAsked, a.Other+other.Other, a.Unknown+other.Unknown
}

// languagesOf returns the languages of a chain's voices, with commas between several.
func languagesOf(c search.Chain) (asked, detected string) {
	var askedList, detectedList []string
	for _, voice := range c.Voices {
		askedList, detectedList = append(askedList, voice.Asked), append(detectedList, voice.Detected)
	}
	return strings.Join(askedList, ","), strings.Join(detectedList, ",")
}

// A LanguageSummary is the part of a run whose questions are in one language.
type LanguageSummary struct {
	Lang string `json:"lang"`
	Counts
}

// ByLanguage is the table of a run whose questions have languages. In its
// averages each language weighs the same, however many questions it has.
type ByLanguage struct {
	Languages             []LanguageSummary `json:"languages,omitempty"`
	Average               *Estimate         `json:"average,omitempty"`
	AverageWithoutEnglish *Estimate         `json:"average_without_english,omitempty"`
}

func byLanguage(results []Result) (table ByLanguage) {
	parts := map[string][]Result{}
	for _, r := range results {
		if r.Lang != "" {
			parts[r.Lang] = append(parts[r.Lang], r)
		}
	}
	if len(parts) == 0 {
		return table
	}
	graded := map[string]int{}
	var all, foreign []Result
	for _, lang := range slices.Sorted(maps.Keys(parts)) {
		summary := LanguageSummary{lang, count(parts[lang])}
		table.Languages, graded[lang], all = append(table.Languages, summary), summary.Graded, append(all, parts[lang]...)
		if lang != language.English {
			foreign = append(foreign, parts[lang]...)
		}
	}
	share := func(r Result) float64 { return 1 / float64(graded[r.Lang]) }
	table.Average, table.AverageWithoutEnglish = new(estimate(all, share)), new(estimate(foreign, share))
	return table
}
