package app

import (
	"context"
	"os"

	"github.com/stepbeam/stepbeam/internal/text/records"
)

const (
	stdinName      = "standard input"
	maxPromptBytes = 16 << 20
)

// readStdin reads at most limit bytes. Unlike a plain read, it ends on an interrupt.
func readStdin(ctx context.Context, limit int) ([]byte, error) {
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		data, err = records.ReadAll(stdinName, os.Stdin, limit)
		done <- err
	}()
	select {
	case err := <-done:
		return data, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// readQuestion reads standard input as text, however an editor saved it.
func readQuestion(ctx context.Context) (string, error) {
	data, err := readStdin(ctx, maxPromptBytes)
	if err != nil {
		return "", err
	}
	text, err := records.Decode(stdinName, data)
	return string(text), err
}

// readRecords reads a file of records that have a column, or standard input for "-".
func readRecords(ctx context.Context, path, column string) ([]records.Record, error) {
	var data []byte
	var err error
	if path == "-" {
		path = stdinName
		data, err = readStdin(ctx, records.MaxBytes)
	} else {
		data, err = records.ReadFile(path)
	}
	if err != nil {
		return nil, err
	}
	return records.Parse(path, data, column)
}
