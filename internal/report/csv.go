package report

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/text/records"
)

const usualColumns = records.ResultColumns + ",error,score,generated_tokens,judge_tokens,computed_tokens,reused_tokens,seconds,chain"

// CSVStart is how every [CSV] starts.
const CSVStart = byteOrderMark + records.ResultColumns + ","

// A Column follows the usual ones, in a run where any result has a value for it.
type Column struct {
	Name  string
	Value func(run.Result) string
}

var languageColumns = []Column{
	{"lang", func(r run.Result) string { return r.Lang }},
	{"repeat", func(r run.Result) string { return strings.TrimPrefix(strconv.Itoa(r.Repeat), "0") }},
	{"asked_lang", func(r run.Result) string { return r.AskedLang }},
	{"detected_lang", func(r run.Result) string { return r.DetectedLang }},
	{"prelude", func(r run.Result) string { return strings.TrimSpace(r.Prelude) }},
}

var sheetColumns = []Column{
	{"category", func(r run.Result) string { return r.Category }},
	{"gold_type", func(r run.Result) string { return string(r.Type) }},
	{"gold_unit", func(r run.Result) string { return r.Unit }},
}

// chargedColumn is empty for a result that was stored with no charge.
var chargedColumn = Column{"charged_tokens", func(r run.Result) string { return strings.TrimPrefix(strconv.Itoa(r.Cost.ChargedTokens), "0") }}

// CSV returns a record for each result, in the order of the data.
func CSV(results []run.Result, more ...Column) []byte {
	more = slices.DeleteFunc(slices.Concat(languageColumns, more, []Column{chargedColumn}, sheetColumns), func(c Column) bool {
		return !slices.ContainsFunc(results, func(r run.Result) bool { return c.Value(r) != "" })
	})
	table := [][]string{strings.Split(usualColumns, ",")}
	for _, column := range more {
		table[0] = append(table[0], column.Name)
	}
	for _, r := range slices.SortedFunc(slices.Values(results), run.InDataOrder) {
		record := []string{
			r.ID, r.Question, strings.Join(r.Options, "\n"), r.Gold, string(r.Answer), optional(r.Correct, strconv.FormatBool), string(r.Status), r.Error,
			strconv.FormatFloat(r.Score, 'f', 4, 64),
			strconv.Itoa(r.Cost.GeneratedTokens), strconv.Itoa(r.Cost.JudgeTokens),
			strconv.Itoa(r.Cost.ComputedTokens), strconv.Itoa(r.Cost.ReusedTokens),
			strconv.FormatFloat(r.Cost.Seconds, 'f', 3, 64), strings.TrimRight(r.Chain, "\n"),
		}
		for _, column := range more {
			record = append(record, column.Value(r))
		}
		table = append(table, record)
	}
	return spreadsheet(table)
}

// Without this mark, Excel does not take a file for UTF-8.
const byteOrderMark = "\uFEFF"

// spreadsheet makes the records inert, in place, and encodes them.
func spreadsheet(table [][]string) []byte {
	for _, record := range table {
		for i := range record {
			record[i] = inert(record[i])
		}
	}
	text := bytes.NewBufferString(byteOrderMark)
	_ = csv.NewWriter(text).WriteAll(table) // a buffer cannot fail
	return text.Bytes()
}

var (
	formula = regexp.MustCompile(`^[\s\p{Z}]*[-=+@＝＋－＠]`)
	// Where the comma is the decimal mark, a spreadsheet starts a field at each semicolon.
	innerFormula   = regexp.MustCompile(`;("*[-=+@])`)
	negativeNumber = regexp.MustCompile(`^-\d+(\.\d+)?$`)
)

// inert keeps a spreadsheet from evaluating a field, by the apostrophe that marks text.
func inert(field string) string {
	if field = innerFormula.ReplaceAllString(Plain(field), ";'$1"); formula.MatchString(field) && !negativeNumber.MatchString(field) {
		return "'" + field
	}
	return field
}
