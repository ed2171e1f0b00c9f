package compare

import (
	"cmp"
	"math"
	"slices"

	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/run/stats"
)

const (
	mostBins    = 5
	fewestInBin = 5 // on average
)

// A LengthBin is the paired gain on the questions whose chains have a range of lengths.
type LengthBin struct {
	Lines     [2]int `json:"lines"` // the least and the most
	Questions int    `json:"questions"`
	stats.Difference
}

// A ScoreBin is the accuracy of the results whose chains have a range of scores.
type ScoreBin struct {
	Scores  [2]float64 `json:"scores"` // the least and the most
	Results int        `json:"results"`
	run.Estimate
}

// byLength goes by the mean of the two arms' chains. Wrong chains tend to be
// long, so either arm's own length would make the other gain on long questions.
func byLength(pairings []pairing) (bins []LengthBin) {
	lines := func(p pairing) float64 { return math.Round(p.lines) }
	for _, part := range quantiles(pairings, lines) {
		bins = append(bins, LengthBin{[2]int{int(lines(part[0])), int(lines(part[len(part)-1]))}, len(part), differenceOf(part)})
	}
	return bins
}

func byScore(results []run.Result) (bins []ScoreBin) {
	if !slices.ContainsFunc(results, func(r run.Result) bool { return r.Score > 0 }) {
		return nil
	}
	graded := slices.DeleteFunc(slices.Clone(results), func(r run.Result) bool { return r.Correct == nil })
	for _, part := range quantiles(graded, func(r run.Result) float64 { return r.Score }) {
		bins = append(bins, ScoreBin{[2]float64{part[0].Score, part[len(part)-1].Score}, len(part), run.SummaryOf(part).Estimate})
	}
	return bins
}

// quantiles sorts items in place, and cuts them into parts of about one size. Equal values stay together.
func quantiles[T any](items []T, value func(T) float64) (parts [][]T) {
	slices.SortStableFunc(items, func(a, b T) int { return cmp.Compare(value(a), value(b)) })
	for left := max(1, min(mostBins, len(items)/fewestInBin)); len(items) > 0; left-- {
		even := max(1, len(items)/left)
		tied := value(items[even-1])
		start, end := slices.IndexFunc(items, func(item T) bool { return value(item) == tied }), even
		for end < len(items) && value(items[end]) == tied {
			end++
		}
		if start > 0 && even-start < end-even {
			end = start
		}
		parts, items = append(parts, items[:end]), items[end:]
	}
	return parts
}
