package dataset

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestGSM8KQuirks(t *testing.T) {
	p := readPublished(t, "gsm8k", "gsm8k/test.jsonl")
	p.wantCount("a thousands separator", 14, goldMatches(`,`), 147, 202)
	p.wantCount("a negative gold", 2, goldMatches(`^-`), 490, 1114)
	p.wantCount("a no-break space", 3, textMatches("\u00a0"), 106, 224, 577)
	p.wantGolds(map[int]string{
		147: "2,125", 202: "114,200", 490: "-10", 1114: "-3",
		25:   "26",            // no calculator notes in the solution
		1043: "3", 1285: "25", // a blank line in the solution
		120: "95200", 94: "36", // doubtful, and kept
	})
}

func TestAQuAQuirks(t *testing.T) {
	test, dev := readPublished(t, "aqua", "aqua/test.json"), readPublished(t, "aqua", "aqua/dev.json")
	for _, c := range []struct {
		in             published
		number, option int
		want           string
	}{
		{test, 1, 0, "5(√3 + 1)"}, {test, 2, 2, "$67.40"}, {test, 127, 0, "69:91"},
		{test, 30, 0, "59"}, {test, 30, 4, "99"}, // labelled twice
		{test, 118, 0, "8.75"}, {test, 118, 2, "8.75"},
		{test, 87, 4, "none of these"}, {dev, 73, 4, "None of these"},
	} {
		if got := c.in.at(c.number).Options[c.option]; got != c.want {
			t.Errorf("#%d, option %d: got %q, want %q", c.number, c.option, got, c.want)
		}
	}
	test.wantGolds(map[int]string{118: "C", 87: "E"})
	dev.wantGolds(map[int]string{73: "E"})
	test.wantCount("five options", 254, func(q Question) bool { return len(q.Options) == 5 })
	test.wantCount("an option twice", 7, repeatsAnOption)
	test.wantCount("the correct option twice", 4, repeatsTheGoldOption, 118, 125, 127, 194)
	dev.wantCount("an option twice", 1, repeatsAnOption, 93)
	if !strings.Contains(test.at(23).Text, "\n") {
		t.Error("#23 has lost its line breaks")
	}
}

func TestSVAMPQuirks(t *testing.T) {
	p := readPublished(t, "svamp", "svamp/SVAMP.json")
	p.wantCount("the publisher's id", 1000, func(q Question) bool { return q.ID == fmt.Sprint("chal-", q.Number) },
		967) // whose type is misspelt
	p.wantGolds(map[int]string{1: "51.0", 680: "1.0"}) // the second is wrong, and kept
	if text := p.at(1).Text; !strings.Contains(text, " pack How ") {
		t.Errorf("a body that stops in mid-sentence is joined as %q", text)
	}
}

func TestASDivQuirks(t *testing.T) {
	p := readPublished(t, "asdiv", "asdiv/ASDiv.xml")
	p.wantCount("the number in their id", 2093, func(q Question) bool { return q.ID == fmt.Sprintf("nluds-%04d", q.Number) })
	p.wantCount("a plain number", 2084, goldMatches(`^[\d.]+$`))
	p.wantCount("a fraction", 9, goldMatches(`/`))
	p.wantGolds(map[int]string{1: "9", 1312: "5/2", 1331: "-1/3", 676: "8"}) // the last has a formula that is no expression
	for kind, numbers := range map[string][]int{
		"several values":         {1295},
		"a time or a ratio":      {166, 840, 850},
		"words":                  {30, 76, 164},
		"words holding a number": {167, 189, 868, 1709},
	} {
		p.wantCount(kind, 0, func(q Question) bool { return slices.Contains(numbers, q.Number) })
	}
	if len(p.Notes) != 1 || !strings.HasPrefix(p.Notes[0], "left out 212 of 2305 problems") {
		t.Errorf("the notes are %q", p.Notes)
	}
	p.wantRepeat(676, 677)
	p.wantCount("an ampersand", 1, textMatches(`&`), 197)
	p.wantCount("an XML entity", 0, textMatches(`&\w+;`))
	p.wantCount("a space at either end", 0, textMatches(`^\s|\s$`))
}

func TestTabMWPQuirks(t *testing.T) {
	p := readPublished(t, "tabmwp", "tabmwp/problems_test1k.json")
	var ids []int
	for _, q := range p.Questions {
		id, _ := strconv.Atoi(q.ID)
		ids = append(ids, id)
	}
	if !slices.IsSorted(ids) || !slices.Equal(ids[:4], []int{16, 54, 82, 123}) {
		t.Errorf("the ids are not in the file's order: %v", ids)
	}
	free := func(pattern string) func(Question) bool {
		matches := goldMatches(pattern)
		return func(q Question) bool { return q.Options == nil && matches(q) }
	}
	p.wantCount("a number", 751, free(`^-?[\d,]+([./]\d+)?$`))
	p.wantCount("a thousands separator", 42, free(`,`), 4)
	p.wantCount("a fraction", 45, free(`/`), 63)
	p.wantCount("a negative gold", 23, free(`^-`), 50)
	p.wantCount("a last decimal zero", 40, free(`\.\d*0$`), 11)
	p.wantCount("a choice's text", 249, func(q Question) bool { return slices.Contains(q.Options, q.Gold) })
	p.wantGolds(map[int]string{4: "4,656", 63: "3/10", 11: "3.30", 2: "shortage", 64: "2:35 P.M."})
	p.wantCount("their table", 1000, textMatches(`^Table:( .+)?\n.* \| `))
	for number, pattern := range map[int]string{
		1:  `^Table: Coin collections\n`,
		2:  `^Table:\nPrice \| `,              // no title
		4:  `\? \(Unit: \$\)$`,                // a unit
		63: `(?s)^Table:\n \| .*fractions\.$`, // an empty first cell, and no unit
	} {
		if q := p.at(number); !textMatches(pattern)(q) {
			t.Errorf("#%d is %q", number, q.Text)
		}
	}
}

func TestDateQuirks(t *testing.T) {
	p, hard := readPublished(t, "date", "date_understanding/task.json"), readPublished(t, "date", "date_understanding/bbh.json")
	p.wantGolds(map[int]string{
		1: "05/01/2021", 6: "05/01/2020", // of six options, and of five
		11: "05/31/2021", 155: "04/11/1985", 156: "04/09/1985", 158: "03/10/1985", 323: "02/06/2012", // not listed first
	})
	hard.wantGolds(map[int]string{1: "12/25/1937"})
	hard.wantCount("the text and gold of BIG-bench's", 250, inBoth(p))
	for _, edition := range []published{p, hard} {
		edition.wantCount("options", 0, func(q Question) bool { return q.Options != nil || strings.Contains(q.Text, "\n") })
	}
}

func TestObjectsQuirks(t *testing.T) {
	p, hard := readPublished(t, "objects", "object_counting/task.json"), readPublished(t, "objects", "object_counting/bbh.json")
	p.wantGolds(map[int]string{1: "3"})
	hard.wantGolds(map[int]string{1: "8"})
	if !strings.Contains(hard.at(1).Text, "stoves") {
		t.Error("#1 has lost what must not be counted")
	}
	hard.wantCount("the text and gold of BIG-bench's", 1, inBoth(p))
}

func TestSportsQuirks(t *testing.T) {
	p, hard := readPublished(t, "sports", "sports_understanding/task.json"), readPublished(t, "sports", "sports_understanding/bbh.json")
	p.wantCount("the question and one full stop", 1000, textMatches(`^Is this sentence plausible\? "[^"]*[^."]\."$`))
	p.wantCount("the gold yes", 500, goldMatches(`yes`), 1)
	hard.wantCount("the text and gold of BIG-bench's", 250, inBoth(p))
	times := map[string]int{}
	p.wantCount("a second showing", 13, func(q Question) bool { times[q.Text]++; return times[q.Text] == 2 }, 527)
	p.wantRepeat(2, 527)
	hard.wantRepeat(28, 156)
	hard.wantRepeat(81, 228)
}

func TestCSQAQuirks(t *testing.T) {
	p := readPublished(t, "csqa", "commonsenseqa/dev_rand_split.jsonl")
	p.wantCount("five options and the publisher's id", 1221, func(q Question) bool { return len(q.Options) == 5 && len(q.ID) >= 32 })
	p.wantCount("an option twice", 24, repeatsAnOption)
	p.wantCount("the correct option twice", 6, repeatsTheGoldOption, 23, 178, 248, 662)
	p.wantGolds(map[int]string{23: "D"})
}

func TestStrategyQAQuirks(t *testing.T) {
	p, dev := readPublished(t, "strategyqa", "strategyqa/task.json"), readPublished(t, "strategyqa", "strategyqa/dev.json")
	p.wantGolds(map[int]string{1: "yes", 2: "no"})
	p.wantRepeat(43, 1988)
	dev.wantCount("the text and gold of BIG-bench's", 229, inBoth(p), 1, 3) // whose evidence mixes lists and strings
	dev.wantCount("the publisher's id", 229, func(q Question) bool { return len(q.ID) == 20 })
}
