package records

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// declaration is the first line by which a file tells Excel its separator.
var declaration = regexp.MustCompile(`^"?(?i:sep)=([\t -~])"?[,;\t]*\n`)

// readDelimited reads CSV and TSV. The separator is the one that makes a header with the column.
func readDelimited(name, text, column string, emit func(Record) bool) error {
	text = WithUnixBreaks(text)
	separators := ",;\t"
	if match := declaration.FindStringSubmatch(text); match != nil {
		separators, text = match[1], text[len(match[0])-1:] // the line break stays, to be counted
	}
	var with, without []heading
	for _, separator := range []byte(separators) {
		a, b := delimitedTable(name, text, separator).headings(column)
		with, without = append(with, a...), append(without, b...)
	}
	topAndWidest := func(a, b heading) int { return cmp.Or(a.line-b.line, b.filled()-a.filled()) }
	slices.SortStableFunc(with, topAndWidest)
	slices.SortStableFunc(without, topAndWidest)
	if len(with) == 0 {
		return missingColumn(column, without)
	}

	h := with[0]
	if h.filled() == 1 && column != "" {
		if i := slices.IndexFunc(with, func(below heading) bool { return below.filled() > 1 }); i >= 0 {
			return h.errorf(h.line, "this line and line %d could both be the header; remove the one that is not", with[i].line)
		}
	}
	// A list under one word has no separator, so whoever saved it had no reason to quote a comma.
	if len(separators) > 1 && !slices.ContainsFunc(with, func(same heading) bool { return same.line == h.line && same.width > 1 }) {
		h.table = delimitedTable(name, text, 0)
	}
	return h.read(emit)
}

func delimitedTable(name, text string, separator byte) table {
	from := source{name: name, separator: separator}
	return table{from, func(yield func(rawRecord) bool) {
		s := splitter{source: from, rest: text, line: 1}
		for s.rest != "" {
			if r := s.record(); len(r.fields) > 0 && !yield(r) {
				return
			}
		}
	}}
}

// A splitter cuts text into fields by RFC 4180, and takes a quote inside an unquoted field as text.
// encoding/csv allows that only along with quotes that are never closed, which swallow records unnoticed.
type splitter struct {
	source
	rest   string
	line   int
	fields []string // scratch
}

func (s *splitter) record() rawRecord {
	r, start := rawRecord{line: s.line}, s.rest
	s.fields = s.fields[:0]
	for more := true; more; {
		field, closed := s.field()
		// Many programs write TSV with no quoting at all, so there a field may well open with a quote.
		if !closed && s.separator != '\t' && s.separator != 0 && r.err == nil {
			r.err = s.errorf(s.line, `the quote that opens %.40q is not closed at the end of its cell; inside quotes, write a quote as ""`, field)
		}
		if len(s.fields) < maxColumns {
			s.fields = append(s.fields, field)
		} else if r.err == nil {
			r.err = s.errorf(r.line, "the row has more cells than the limit of %d", maxColumns)
		}
		more = s.rest != "" && s.rest[0] != '\n'
		s.rest = s.rest[min(1, len(s.rest)):]
	}
	if s.separator == '\t' && s.line > r.line && eachLineIsARecord(start[:len(start)-len(s.rest)], len(s.fields)) {
		r.err = s.errorf(r.line, "the quotes on this line and line %d may be text, or may enclose one cell; save the file as CSV or XLSX", s.line)
	}
	s.line++
	r.fields, r.width = withoutBlankEnd(s.fields), len(s.fields)
	return r
}

func eachLineIsARecord(text string, fields int) bool {
	for line := range strings.Lines(text) {
		if strings.Count(line, "\t") != fields-1 {
			return false
		}
	}
	return fields > 1
}

// field reads up to a separator or the end of the record. closed is false if the field
// opens with a quote that does not enclose it, and the field is then as it is written.
func (s *splitter) field() (text string, closed bool) {
	inside, opened := strings.CutPrefix(strings.TrimLeft(s.rest, " "), `"`)
	if opened {
		if end := closingQuote(inside); end >= 0 {
			if after := strings.TrimLeft(inside[end+1:], " "); after == "" || s.endsField(after[0]) {
				s.rest, s.line = after, s.line+strings.Count(inside[:end], "\n")
				return strings.ReplaceAll(inside[:end], `""`, `"`), true
			}
		}
	}
	end := 0
	for end < len(s.rest) && !s.endsField(s.rest[end]) {
		end++
	}
	text, s.rest = s.rest[:end], s.rest[end:]
	return text, !opened
}

func (s *splitter) endsField(b byte) bool { return b == '\n' || b == s.separator && b != 0 }

// closingQuote returns the index of the first quote that is not doubled, or -1.
func closingQuote(text string) int {
	for from := 0; ; {
		i := strings.IndexByte(text[from:], '"')
		if i < 0 {
			return -1
		}
		if !strings.HasPrefix(text[from+i+1:], `"`) {
			return from + i
		}
		from += i + 2
	}
}
