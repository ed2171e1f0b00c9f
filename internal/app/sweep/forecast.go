package sweep

import (
	"fmt"
	"slices"
)

// A Forecast is what a sweep has left to do.
type Forecast struct {
	Cells   []CellForecast `json:"cells"`
	Seconds *float64       `json:"seconds"` // nil unless every experiment has an estimate
}

// A CellForecast is what one experiment has left to do.
type CellForecast struct {
	Label     string   `json:"label"`
	Questions int      `json:"questions"`
	Done      int      `json:"done"`
	Seconds   *float64 `json:"seconds"` // with its pilots; nil if nothing like it was timed

	budget string
}

func (c CellForecast) unfinished() bool { return c.Done < c.Questions }

func (f *Forecast) add(c CellForecast) {
	if f.Cells = append(f.Cells, c); c.Seconds == nil {
		f.Seconds = nil
	} else if f.Seconds != nil {
		*f.Seconds += *c.Seconds
	}
}

// Text is a table of the experiments, and the estimate with its limits.
func (f Forecast) Text() string {
	rows := [][]string{{"Cell", "Done", "Time left", "Budget"}}
	for _, c := range f.Cells {
		left := ""
		if c.Seconds != nil && c.unfinished() {
			left = duration(*c.Seconds)
		}
		rows = append(rows, []string{c.Label, fmt.Sprintf("%d/%d", c.Done, c.Questions), left, c.budget})
	}
	text := table(rows) + "\n" + count(len(f.Cells), "cell")
	switch {
	case !slices.ContainsFunc(f.Cells, CellForecast.unfinished):
		return text + ", and nothing left to run.\n"
	case f.Seconds == nil:
		return text + ". For an estimate of the time, leave out --probe 0.\n"
	}
	return text + fmt.Sprintf(", and about %s left, besides loading and the examples.\n", duration(*f.Seconds)) +
		"This is scaled from a few questions, and can be off by a factor of two.\n"
}
