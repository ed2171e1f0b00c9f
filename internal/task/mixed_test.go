package task

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

func readSheet(t *testing.T, text string) (*Task, dataset.Dataset, error) {
	path := filepath.Join(t.TempDir(), "sheet.csv")
	custom, err := Load("custom")
	testkit.NoError(t, err, os.WriteFile(path, []byte(text), 0o666))
	data, err := custom.Read(path)
	return custom, data, err
}

func TestEachRowOfAMixedSheetIsGradedByItsOwnGold(t *testing.T) {
	rows := []struct{ gold, options, right, wrong string }{
		{"1,250", "", "1250|$1,250.00|1250 pens", "125|1250 or 1300"},
		{"Canberra", "", "canberra|**Canberra**|that the capital is Canberra", "Sydney|that the capital is not Canberra"},
		{"2021-03-04", "", "March 4, 2021|4 March 2021|03/04/2021", "3 April 2021"},
		{"4 July 1776", "", "July 4, 1776|1776-07-04", "July 4, 1777"},
		{"4.3.2021", "", "March 4, 2021", "April 3, 2021"},
		{"TRUE", "", "yes|true", "no"},
		{"$4.50", "", "4.5|$4.50|4.50 dollars", "45"},
		{"$0.50", "", "50 cents|0.5", "$50"},
		{"50 dollars", "", "$50|50|50, at $2 each", "50 cents"},
		{"$5m", "", "5 million dollars", "5"},
		{"5 kg", "", "5000 g|5 kg.\nHope that helps", "5 pounds|5 tons|5 lb.\nHope that helps"},
		{"25 m²", "", "25 square meters|25 m^2|25", "25 cm²|25 m"},
		{"12 V", "", "12 volts|12", "12 watts"},
		{"90 minutes", "", "1 hour 30 minutes|1 hour and 30 minutes", "1 hour"},
		{"5 degrees north", "", "5 degrees north", "5 degrees south"},
		{"1990s", "", "the 1990s", "1990"},
		{"18 or older", "", "18 or older", "older"},
		{"£5m", "", "£5 million", "5|5 metres"},
		{"$12.50", "", "12.5", "€12.50"},
		{"5 ft 10 in", "", "5 feet 10 inches|70 inches", "5 ft"},
		{"4-Mar-2021", "", "March 4, 2021", "March 5, 2021"},
		{"Mumbai (Bombay)", "", "Mumbai|Mumbai (Bombay)", "Delhi"},
		{"USD 30", "", "$30", "$3"},
		{"12 apples", "", "12|twelve|12 apples", "13 apples"},
		{"45%", "", "45%|45 percent|45|0.45|9/20", "54%|0.45%|4500%|4.5|0.45%.\nThat is small"},
		{"0.25", "", "25%|25 per cent|1/4|0.25 hours", "25|2.5%"},
		{"(500)", "", "-500", "500"},
		{"$(1,200.50)", "", "-$1,200.50", "$1,200.50"},
		{"14:30", "", "2:30 PM|2:30 p.m.|14:30:00|at 2:30 in the afternoon", "2:30 AM|14:31|14"},
		{"3 pm", "", "15:00|3:00 PM|3PM|3 o'clock", "3 am|4 pm|16:00"},
		{"12:00:00 AM", "", "midnight|0:00", "noon"},
		{"09:00", "", "9 AM|9:00", "9 PM"},
		{"12:00", "", "12:00 noon|12 pm", "midnight"},
		{"5K", "", "5000", "5"},
		{"1.5", "", "150%|150 cents", "15%"},
		{"7", "", "7", "7. Or maybe 8|700%"},
		{"101 kPa", "", "101000 Pa", "101 psi"},
		{"12 Nm", "", "12 N·m", "12 nm"},
		{"24 cm³", "", "24 cm3|24 ml", "24 cm2"},
		{"3 kWh", "", "3 kilowatt-hours", "3 kW"},
		{"100 years", "", "1 century", "2 centuries"},
		{"8 bits", "", "1 byte", "8 bytes"},
		{"A", "60 kmph | 60 kg", "60 km/h|60 km per hr", "60 kilos"},
		{"A", "5 wks | 5 days", "5 weeks", "5 days"},
		{"3:20", "", "3:20", "15:20"},
		{"5 kJ", "", "5000 joules|5000 J|5", "5 J|5 kW|5 newtons"},
		{"2 mW", "", "0.002 W|2 milliwatts", "2 MW"},
		{"3 µm", "", "3 microns|0.003 mm", "3 mm"},
		{"1.5 GB", "", "1500 MB|1.5 gigabytes", "1.5 MB"},
		{"9.8 m/s²", "", "9.8 m/s^2|9.8 meters per second squared", "9.8 m/s"},
		{"12 inches", "", "1 foot", "12 square inches"},
		{"2 m³", "", "2000 litres|2 cubic meters", "2 m²"},
		{"10 N", "", "10N|10 newtons", "10 N/m|10 newtons per metre|10 N m|10 N. Or maybe 12 N"},
		{"10 N/m", "", "10 newtons per meter|0.01 kN/m|10", "10 N|10 N/cm"},
		{"5 kg/day", "", "5 kg|5000 g per day", "5 kg per week"},
		{"$18", "", "$18 per hour|18 dollars/kg|that she makes $18 a day", "18 cents|18%|18 km"},
		{"1 GB", "", "1024 MB|1000 MB|1 GiB", "1024 kB"},
		{"1 year", "", "365 days|52 weeks|12 months", "360 days"},
		{"5415 s", "", "1h30m15s|1 hour, 30 minutes and 15 seconds", "1h30m"},
		{"1", "", "100%|one", "10%"},
		{"-1200", "", "($1,200)|$(1,200)", "$1,200"},
		{"14:45", "", "a quarter to three|2:45 PM EST|fifteen minutes to 3 pm", "quarter past three|15 to 3"},
		{"9 PM EST", "", "nine pm|9 at night|21:00 EST", "9 PM PST|9 am"},
		{"Yes, Minister", "", "Yes, Minister", "yes"},
		{"no", "", "No, it is not", "No one knows"},
		{"30 mph", "", "30 miles/hour|30 mi/h", "30 miles"},
		{"€20", "", "$20$|$20$ euros", "$20|$\\$20$"},
		{"£0.50", "", "50p|50 pence", "£50|50 p.a."},
		{"£20", "", "2000 pence|20 pounds|£20|20", "$20|20p"},
		{"$15/hour", "", "$15 per hour|15", "15 cents|$15 per day"},
		{"x = 4", "", "4|x=4", "5"},
		{"2 | 3", "", "3", "200%"},
		{"1.5 h", "", "an hour and a half", "half an hour"},
		{"2:30 PM", "", "that it arrives at 2:30 PM", "that it arrives at 3 PM"},
		{"Love Is Blind", "", "love is blind", "blind"},
		{"2, 3, 5", "", "2, 3 and 5|2, 3, and 5", "2, 3 or 5|2 and 3"},
		{"3:2", "", "3 : 2", "2 : 3"},
		{"2:30 PM on Monday", "", "14:30|2:30 pm on Monday", "2:30 PM on Tuesday"},
		{"4:30 PM", "", "4:30 PM on Monday", "4:30 AM on Monday"},
		{"1080p", "", "1080p", "1080"},
		{"101 Dalmatians", "", "101 dalmatians", "101"},
		{"18", "", "18.\nSo the answer is correct", "$18 a day. Or maybe $20"},
		{"14A", "", "14A", "14"},
		{"5 km", "", "5|5 kilometres|5000 m|5km", "5 m|5 kg|6 km"},
		{"1.5 hours", "", "90 minutes|1.5 h", "1.5 minutes"},
		{"60 km/h", "", "60 km per hour|60", "60 mph"},
		{"50 cents", "", "$0.50|50 cents", "$50"},
		{"100 °C", "", "100 degrees Celsius|100°C|100", "100 °F"},
		{"Mumbai | Bombay", "", "Mumbai|Bombay", "Delhi"},
		{"NYC or New York", "", "New York|NYC", "York"},
		{"Truth or Dare", "", "Truth or Dare", "Tag"},
		{`["8", "eight legs"]`, "", "8|eight", "6"},
		{"1/2 | half", "", "0.5|half", "2"},
		{"12 Angry Men", "", "12 Angry Men", "12|12 Monkeys"},
		{"007", "", "007", "7"},
		{"K", "", "K", "P"},
		{"B", "trout | otter", "(b)|otter", "(a)|trout"},
		{"trout", "trout | otter", "(a)", "(b)"},
	}
	sheet := []string{"question,answer,options"}
	for _, row := range rows {
		sheet = append(sheet, dataset.JoinNames([]string{"What?", row.gold, row.options}))
	}
	custom, data, err := readSheet(t, strings.Join(sheet, "\n"))
	testkit.NoError(t, err)
	prompter, err := custom.PrompterFor(data.Questions, search.Greedy, Wording{})
	testkit.NoError(t, err)
	for i, q := range data.Questions {
		for want, statements := range map[bool]string{true: rows[i].right, false: rows[i].wrong} {
			for stated := range strings.SplitSeq(statements, "|") {
				reading, err := prompter.Problem(q).Read(t.Context(), search.Chain{Closing: "There are 3 things to weigh.\nSo the answer is " + stated + ".\n"})
				verdict, unsure := prompter.Compare(t.Context(), q, reading.Answer)
				if testkit.NoError(t, err, unsure); verdict.Equal != want {
					t.Errorf("%q, read as %q, against the %s %q: got %v", stated, reading.Answer, q.Type, q.Gold, verdict.Equal)
				}
			}
		}
	}
}

func TestAStatedTextKeepsItsSpelling(t *testing.T) {
	custom, data, err := readSheet(t, "question,answer,type\nq,3.10,text\nq,True,text\nq,2021-03-04,text\nq,3.1,number")
	testkit.NoError(t, err)
	for stated, want := range map[string][]bool{
		"3.10": {true, false, false, true}, "3.1": {false, false, false, true}, "True": {false, true, false, false}, "2021-03-04": {false, false, true, false},
	} {
		testkit.Equal(t, gradesOf(stated, custom, data), want)
	}
}

// gradesOf grades one conclusion against each question's gold.
func gradesOf(stated string, custom *Task, data dataset.Dataset) (right []bool) {
	for _, q := range data.Questions {
		given, _ := custom.Answer.For(q.Type, q.GoldWithUnit()).Rule(nil).FromProse("So the answer is " + stated + ".")
		right = append(right, custom.Answer.IsGold(q.Type, nil, given, q.GoldWithUnit()))
	}
	return right
}

func TestASheetsTypes(t *testing.T) {
	for sheet, want := range map[string]string{
		"answer\nq,12 apples\nq,$5":                       "number",
		"answer\nq,12\nq,5 km":                            "mixed number quantity",
		"answer\nq,12\nq,Y\nq,n":                          "mixed number yes-no yes-no",
		"answer\nq,1\nq,2\nq,\\pi\nq,Paris":               "mixed number number math text",
		"answer\nq,Rome\nq,Paris":                         "text",
		"answer\nq,Rome\nq,\nq,\\sqrt{2}\nq,Oslo":         "mixed text math text",
		"answer,Type\nq,1984,Text\nq,1984,integer\nq,no,": "mixed text number yes-no",
		"answer,type\nq,1984,text\nq,12,text":             "text",
		"answer,type\nq,1,Algebra\nq,2,math":              "number",
		"answer,type\nq,3/4/2021,date\nq,2,":              "mixed date number",
		"answer\nq,3/4/2021\nq,12/25/2021\nq,2":           "mixed date date number",
	} {
		custom, data, err := readSheet(t, "question,"+sheet)
		testkit.NoError(t, err)
		got := string(custom.Answer.Type)
		for _, q := range data.Questions {
			got += " " + string(q.Type)
		}
		if got = strings.Join(strings.Fields(got), " "); got != want || custom.Answer.NeedsAlgebra() != strings.Contains(want, "math") {
			t.Errorf("%q: got %s, want %s", sheet, got, want)
		}
	}
	for sheet, want := range map[string]string{
		"answer\nq,3/4/2021\nq,Rome":                              "line 2: the date \"3/4/2021\" could have the month or the day first",
		"answer\nq,25/12/2021\nq,7":                               "looks like a date",
		"answer\nWhat is the date?,43925\nq,Rome":                 "looks like a date",
		"answer\nq,\"2,5\"\nq,7\nq,Rome":                          "no number in English",
		"answer,type\nq,Rome,number\nq,a,text":                    `"Rome" is not of the type number`,
		"answer,type\nq,1,number\nq,2,number\nq,a,text\nq,b,txet": `line 5: the type "txet"`,
	} {
		if _, _, err := readSheet(t, "question,"+sheet); !badinput.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", sheet, err, want)
		}
	}
}

func TestWithNoTypeAnyConclusionIsAnAnswer(t *testing.T) {
	rule := answer.Kind{Type: answer.Mixed}.Rule(nil)
	for stated, want := range map[string]string{
		"Canberra": "Canberra", "$1,250": "1250", "26 pencils": "26", "216 - 190 = 26": "26", "Apollo 11": "Apollo 11",
		"4 July 1776": "07/04/1776", "12 Angry Men": "12 Angry Men", "10:30": "10:30", "The War of 1812": "The War of 1812", "Love Is Blind": "Love Is Blind",
	} {
		if got, _ := rule.FromProse("So the answer is " + stated + ".\n"); got != want {
			t.Errorf("%q: got %q", stated, got)
		}
	}
	for output, want := range map[string]string{
		"9 + 9 = 18\nTherefore, 18 pupils are left.": "18", "Yes.\n\nWhales are mammals.": "yes", "It hosted.\nTherefore, the 2020 host is Tokyo.": "Tokyo",
	} {
		if got, _ := rule.FromProse(output); got != want {
			t.Errorf("%q: got %q", output, got)
		}
	}
	for value, want := range map[string]string{"Canberra": "Canberra", "26.0": "26", "None": ""} {
		if got, _ := rule.FromValue(value); got != want {
			t.Errorf("the value %q: got %q", value, got)
		}
	}
}

func TestSharesAndAccountsAmongNumbers(t *testing.T) {
	custom, data, err := readSheet(t, "question,answer\nq,25%\nq,0.25\nq,$0.25\nq,(25)\nq,25")
	testkit.NoError(t, err)
	testkit.Equal(t, custom.Answer.Type, answer.Numbers)
	testkit.Equal(t, data.Questions[0].Gold, "25")
	for stated, want := range map[string][]bool{
		"25%": {true, true, false, false, true}, "0.25": {true, true, true, false, false}, "25": {true, false, false, false, true},
		"25 cents": {false, true, true, false, true}, "-25": {false, false, false, true, false},
		"$0.25": {false, true, true, false, false}, "€0.25": {false, true, false, false, false}, "0.25 cents": {false, true, false, false, false},
	} {
		if got := gradesOf(stated, custom, data); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", stated, got, want)
		}
	}
	_, data, err = readSheet(t, "question,answer\nIs 1) or 2) larger?,(2)\nq,Rome")
	testkit.NoError(t, err)
	testkit.Equal(t, data.Questions[0].Gold, "(2)")
}

func TestPhrasesThatOnlyTheGoldWouldUniteDoNotVoteTogether(t *testing.T) {
	custom, data, err := readSheet(t, "question,answer\nq,7\nq,Rome")
	testkit.NoError(t, err)
	reader, err := NewReader(custom.Answer, search.CoT)
	testkit.NoError(t, err)
	for _, q := range data.Questions {
		problem := reader.WithoutPrompts(q)
		var pool []search.Chain
		for i, stated := range []string{"Room 7", "Gate 7", "Route 7", "9", "9"} {
			c := search.Chain{ID: i + 1, Finished: true, Closing: "So the answer is " + stated + ".\n"}
			c.Reading, err = problem.Read(t.Context(), c)
			testkit.NoError(t, err)
			pool = append(pool, c)
		}
		settings := search.SelfConsistency.Defaults()
		settings.Samples, settings.FullVote = len(pool), true
		solved, err := search.ReplayVote(t.Context(), problem, settings, pool)
		testkit.NoError(t, err)
		testkit.Equal(t, solved.Answer, "9")
	}
}

func TestTheGoldSwaysNoVote(t *testing.T) {
	for sheet, groups := range map[string][]string{
		"q,0.25\nq,30\nq,25%": {"25%|25|25 cents", "0.25|1/4", "12.5%", "30"},
		"q,7\nq,0.25\nq,$18\nq,2021-03-04\nq,yes\nq,5 km\nq,Rome\nq,14:30": {
			"Sydney|sydney|that the capital is Sydney", "5 km|5000 m", "5 kg", "March 4, 2021|2021-03-04|on March 4, 2021|that the date is 4 March 2021", "$18|18 dollars|18, at 2 each", "yes|true|yes, it is|Yes, Paris lies in France", "no", "12.5%", "2:30 PM|14:30",
			"7|7 in all of the boxes|that she has 7 left|x = 7", "7 or 8",
		},
	} {
		custom, data, err := readSheet(t, "question,answer\n"+sheet)
		testkit.NoError(t, err)
		reader, err := NewReader(custom.Answer, search.CoT)
		testkit.NoError(t, err)
		for _, q := range data.Questions {
			problem, groupOf := reader.WithoutPrompts(q), map[search.Answer]string{}
			for _, group := range groups {
				for stated := range strings.SplitSeq(group, "|") {
					reading, err := problem.Read(t.Context(), search.Chain{Closing: "So the answer is " + stated + ".\n"})
					testkit.NoError(t, err)
					if groupOf[reading.VotesAs()] = group; reading.Answer == "" || stated == "12.5%" && problem.Plausible(reading.VotesAs()) {
						t.Errorf("with the gold %q, %q is read as %q", q.Gold, stated, reading.Answer)
					}
				}
			}
			for a := range groupOf {
				for b := range groupOf {
					if agree, _ := problem.Equal(t.Context(), a, b); agree != (groupOf[a] == groupOf[b]) {
						t.Errorf("with the gold %q, %q and %q agree: %v", q.Gold, a, b, agree)
					}
				}
			}
		}
	}
}
