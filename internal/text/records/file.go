package records

import (
	"bytes"
	"io"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// ReadFile reads a file, and refuses one that is too large before reading it.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, badinput.Errorf("%w", err)
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil || !info.Mode().IsRegular():
		return ReadAll(path, file, MaxBytes)
	case info.Size() > MaxBytes:
		return nil, tooLarge(path, MaxBytes)
	}
	data := make([]byte, info.Size()) // a buffer that grew would take twice that
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, badinput.Errorf("%s: %w", path, err)
	}
	return data, nil
}

func tooLarge(name string, limit int) error {
	return badinput.Errorf("%s is larger than the limit of %d MiB", name, limit>>20)
}

// ReadAll reads at most limit bytes, and refuses more. name is for errors.
func ReadAll(name string, r io.Reader, limit int) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if err != nil {
		return nil, badinput.Errorf("%w", err)
	}
	if len(data) > limit {
		return nil, tooLarge(name, limit)
	}
	return data, nil
}

// Decode turns UTF-8, or UTF-16 with a byte-order mark, into UTF-8 without one.
// The result may share its memory with data.
func Decode(name string, data []byte) ([]byte, error) {
	if utf8.Valid(data) { // spares a copy of the file
		return bytes.TrimPrefix(data, []byte("\uFEFF")), nil
	}
	text, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), data)
	if err != nil {
		return nil, badinput.Errorf("%s, line %d: this is not UTF-8 text; save it as UTF-8", name, 1+bytes.Count(text, []byte("\n")))
	}
	return text, nil
}
