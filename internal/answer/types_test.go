package answer_test

import (
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/answer"
)

func TestYesNo(t *testing.T) {
	rule := ruleFor(answer.YesNo)
	checkReads(t, afterMarker(rule), map[string]string{
		"yes": "yes", "No": "no", "**yes**": "yes", `"no"`: "no", `\boxed{\text{Yes}}`: "yes", "probably no": "no",
		"true": "yes", "false": "no", "plausible": "yes", "implausible": "no", "not plausible": "no", "that it is not true": "no",
		"no, it cannot": "no", "no it cannot": "no", "yes because no one objects": "yes", "yes, 5 of them": "yes",

		"no one knows": none, "no-one": none, "no longer known": none, "not known": none, "nothing": none, "yesterday": none,
		"yes or no": none, "yes and no": none, "yes/no": none, "not yes": none, "N": none, "unknown": none,
	})
	checkReads(t, rule.FromProse, map[string]string{
		"Yes, pears float.":                  "yes",
		"No. It is **true**, though, that…":  "no",
		"**No**, they sink.\nThey are dense": "no",
		"Yes\n\nPears float.":                "yes",
		"Pears float.\nYes":                  "yes",
		"So it is not plausible.":            "no",
		"Verdict: no":                        "no",
		"They float.\n#### yes":              "yes",
		"I would say **yes**.":               "yes",
		"Yes, at first. The answer is no.":   "no",

		"I do not know.":                    none,
		"No one knows.":                     none,
		"No. 5 was a perfume.":              none,
		"There is **no** evidence.":         none,
		"Yes, well. The answer is unclear.": none,
		"Pears float. No fruit sinks.":      none,
	})
	checkReads(t, rule.FromValue, map[string]string{"True": "yes", "False": "no", "yes": "yes", "1": none, "Y": none, "": none})
	checkReads(t, rule.FromGold, map[string]string{"Y": "yes", "n": "no", "TRUE": "yes", "\tNo.\n": "no", "implausible": "no", "maybe": none})
	checkEqual(t, rule, true, [2]string{"yes", "yes"})
	checkEqual(t, rule, false, [][2]string{{"yes", "no"}, {"", ""}}...)
}

func TestDates(t *testing.T) {
	const day = "05/01/2021"
	rule, forms := ruleFor(answer.Dates), map[string]string{
		day: day, "5/1/2021": day, "2021-05-01": day, "2021/5/1": day, "2021-05-01 00:00:00": day, "2021-05-01T23:59:59.5+02:00": day,
		"May 1, 2021": day, "may 1st 2021": day, "1 May 2021": day, "1st of May, 2021": day, "Saturday, May 1, 2021": day,
		"**05/01/2021**": day, `\boxed{05/01/2021}`: day, "Sept. 9, 1886": "09/09/1886", "2/29/2020": "02/29/2020",

		"02/29/2021": none, "02/29/1900": none, "04/31/2021": none, "13/13/2021": none, "00/10/2021": none, "June 31, 2021": none,
		"5/1/21": none, "05/01/20211": none, "105/01/2021": none, "May 2021": none, "MM/DD/YYYY": none, "05/01/2021 or 05/02/2021": none,
	}
	checkReads(t, afterMarker(rule), forms)
	checkReads(t, rule.FromProse, forms)
	checkReads(t, rule.FromValue, forms)
	checkReads(t, rule.FromGold, forms)
	checkReads(t, rule.FromProse, map[string]string{
		"The answer is 05/01/2021, a day after 04/30/2021.": day,
		"The answer is 04/30/2021 + 1 day = 05/01/2021.":    day,
		"The answer is unknown. Today is 05/01/2021.":       none,
		"The answer is not 05/01/2021.":                     none,
		"The answer is the day after 04/30/2021.":           none,
		"Today is 05/01/2021.":                              none,
	})
	checkEqual(t, rule, true, [2]string{day, "5/1/2021"})
	checkEqual(t, rule, false, [][2]string{{day, "01/05/2021"}, {"", ""}}...)
}

func TestText(t *testing.T) {
	rule := ruleFor(answer.Texts)
	checkReads(t, afterMarker(rule), map[string]string{
		"Paris": "Paris", "**Paris**": "Paris", `"the Louvre"`: "the Louvre", `\boxed{\text{Paris}}`: "Paris",
		"Paris. It is the capital": "Paris", "**Paris**, the capital": "Paris", "Paris, Texas": "Paris, Texas",
		"St. Louis": "St. Louis", "J. K. Rowling": "J. K. Rowling", "E. coli": "E. coli", "Washington, D.C.": "Washington, D.C.",
		"vitamin C. It is in limes": "vitamin C", `"Who? Me"`: "Who? Me",
		"Paris, because it is the capital": "Paris", "Paris, which is large": "Paris", `"Not because of you"`: "Not because of you",
		"C++": "C++", "3.5": "3.5", "2**3": "2**3", "?": "?", ">": ">", "The": "The",
	})
	checkReads(t, rule.FromProse, map[string]string{
		"**Answer:** Paris\nIt is large.":     "Paris",
		"**Answer: Paris**":                   "Paris",
		"The answer is:\n\nParis\n\nIt is.":   "Paris",
		"It is on the Seine.\nCapital: Paris": "Paris",
		"It is on the Seine.\nParis":          "Paris",
		"It is on the Seine.\n#### Paris":     "Paris",
		"It is **Paris**.\nHope that helps!":  "Paris",
		"The Lord of the Rings":               "The Lord of the Rings",

		"":               none,
		"The answer is":  none,
		"The answer is:": none,
		"**Reasoning**\nIt is on the Seine, and so": none,
		"It is in France. It lies on the Seine.":    none,
	})
	checkReads(t, rule.FromGold, map[string]string{" Jeopardy! ": "Jeopardy!", "?": "?", "The": "The", " ": none})
	checkEqual(t, rule, true, [][2]string{
		{"Paris", "paris."}, {"Café", "Cafe\u0301"}, {"Straße", "STRASSE"}, {"ＡＢＣ", "abc"}, {"New  York", "new\u00a0york"},
		{"The Beatles", "Beatles"}, {"an apple", "“Apple”"}, {"**O’Neil**", "O'Neil"}, {"(Paris)", "Paris!"}, {"D.C.", "d.c"},
		{"?", "?"}, {"The", "the"}, {`"1984"`, "1984"},
	}...)
	checkEqual(t, rule, false, [][2]string{
		{"C++", "C"}, {"C#", "C"}, {"A*", "A"}, {"3.5", "35"}, {"-5", "5"}, {".5", "5"}, {"5!", "5"}, {"10²", "102"}, {"(1, 2)", "[1, 2]"},
		{"Paris", "Paris, Texas"}, {"café", "cafe"}, {"a part", "apart"}, {"?", "!"}, {"The", "A"}, {"", ""},
	}...)
}

// Quadratic work on these inputs would take minutes.
func TestEnormousInputOfEveryType(t *testing.T) {
	rules := []answer.Rule{places, ruleFor(answer.Letters), ruleFor(answer.YesNo), ruleFor(answer.Dates), ruleFor(answer.Texts)}
	for _, piece := range []string{"the answer is ", `\boxed{`, "**x** ", "it ", "(", "A. ", "####"} {
		text := "The answer is " + strings.Repeat(piece, 1<<12/len(piece))
		for _, rule := range rules {
			checkReads(t, rule.FromProse, map[string]string{"Answer:\n" + text + "\nQ: " + text: first(rule.FromProse(text))})
		}
	}
}

func first(answer string, _ bool) string { return answer }
