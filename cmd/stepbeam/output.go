package main

import (
	"bufio"
	"io"
	"log"
	"os"

	"github.com/stepbeam/stepbeam/internal/app"
	"github.com/stepbeam/stepbeam/internal/report"
)

// plainWriter keeps what users and models wrote from driving a terminal.
type plainWriter struct{ io.Writer }

func (w plainWriter) Write(text []byte) (int, error) {
	_, err := io.WriteString(w.Writer, report.Plain(string(text)))
	return len(text), err
}

// write puts a command's output on standard output, as lines of JSON or as text.
func write(out app.Output, asJSON bool) error {
	w := bufio.NewWriter(os.Stdout) // which keeps its first error for Flush
	for _, item := range out {
		switch {
		case item.Note:
			_ = w.Flush()
			log.Print(item.Text)
		case asJSON:
			if err := report.WriteJSON(w, item.Value); err != nil {
				return err
			}
		case item.Exact && !report.IsTerminal(os.Stdout):
			_, _ = w.WriteString(item.Text)
		default:
			_, _ = w.WriteString(report.Plain(item.Text))
		}
	}
	return w.Flush()
}
