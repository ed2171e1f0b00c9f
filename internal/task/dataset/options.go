package dataset

import (
	"regexp"
	"strings"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/text/records"
)

// Options returns the options in a record's column, without their labels, or nil if it has none.
func Options(r records.Record, name string) ([]string, error) {
	options, err := listedOptions(r, name)
	return withoutLabels(options), err
}

func listedOptions(r records.Record, name string) ([]string, error) {
	if !r.Has(name) {
		return nil, nil
	}
	options, err := r.List(name)
	switch {
	case err != nil:
		return nil, err
	case len(options) == 1:
		return nil, r.Errorf(`there is only one option, %.40q; put each on a line of its own, or "|" between them`, options[0])
	}
	return checkOptions(r, options)
}

// spreadOptions reads an option from each column. A question that has fewer leaves the last ones empty.
func spreadOptions(r records.Record, columns []column) (options []string, _ error) {
	filled := 0
	for i := range columns {
		option, err := columns[i].text(r)
		if err != nil {
			return nil, err
		}
		if options = append(options, option); option != "" {
			filled = len(options)
		}
	}
	if filled == 1 {
		return nil, r.Errorf("there is only one option, %.40q", options[0])
	}
	return checkOptions(r, options[:filled])
}

func checkOptions(r records.Record, options []string) ([]string, error) {
	if len(options) == 0 {
		return nil, nil
	} else if len(options) > answer.MaxLetters {
		return nil, r.Errorf(tooManyOptions, len(options), answer.MaxLetters)
	}
	for i := range options {
		if options[i] = tidy(options[i]); options[i] == "" { // to drop it would change the later ones' letters
			return nil, r.Errorf("option %d is empty", i+1)
		}
	}
	return options, nil
}

// optionLabel matches "A)", "(a)" and "A. ", but not the start of "a.m.".
var optionLabel = regexp.MustCompile(`^\(?[A-Za-z]\)\s*|^[A-Za-z][.:]\s+`)

// withoutLabels keeps the options as they are unless each has the label of its place.
func withoutLabels(options []string) []string {
	var bare []string
	for i, option := range options {
		label := optionLabel.FindString(option)
		if label == option || !strings.Contains(strings.ToUpper(label), answer.Letter(i)) {
			return options
		}
		bare = append(bare, option[len(label):])
	}
	return bare
}
