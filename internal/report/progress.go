package report

import (
	"fmt"
	"io"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/stepbeam/stepbeam/internal/run"
)

// Progress shows an evaluation's running accuracy and the time left: as a bar on
// a terminal, and elsewhere as a line for each question.
type Progress struct {
	out     io.Writer
	bar     *progressbar.ProgressBar // nil unless out is a terminal
	total   int
	done    run.Counts
	resumed int // questions done before this start, which say nothing of its speed
	start   time.Time
}

// NewProgress starts showing a run of total questions, of which some may be done.
func NewProgress(out io.Writer, total int, earlier run.Summary) *Progress {
	p := &Progress{out: out, total: total, done: earlier.Counts, resumed: earlier.Questions, start: time.Now()}
	if IsTerminal(out) {
		p.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(out), progressbar.OptionSetWidth(20),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false),
			progressbar.OptionShowDescriptionAtLineEnd(), progressbar.OptionSetRenderBlankState(true))
	}
	p.show()
	return p
}

// Add counts a finished question.
func (p *Progress) Add(result run.Result) {
	p.done.Add(result)
	p.show()
}

// Close ends the bar's line.
func (p *Progress) Close() {
	if p.bar != nil {
		fmt.Fprintln(p.out)
	}
}

func (p *Progress) show() {
	text := fmt.Sprintf("%d/%d", p.done.Questions, p.total)
	if p.done.Graded > 0 {
		text += fmt.Sprintf(", accuracy %.1f%%", 100*float64(p.done.Correct)/float64(p.done.Graded))
	}
	if timed := p.done.Questions - p.resumed; timed > 0 {
		left := time.Since(p.start) / time.Duration(timed) * time.Duration(p.total-p.done.Questions)
		text += fmt.Sprintf(", %s left", left.Round(time.Second))
	}
	if p.bar == nil {
		fmt.Fprintln(p.out, text)
		return
	}
	p.bar.Describe(text)
	_ = p.bar.Set(p.done.Questions) // a broken terminal must not stop the run
}
