package download

import (
	"cmp"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"os"
	"regexp"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// ErrDiscarded is in the error for a file that arrived whole, but with another hash.
var ErrDiscarded = errors.New("was discarded")

var knownHash = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`)

// File is a file in a repository.
type File struct {
	Path string
	Size int64
	// Hash is in hexadecimal: the SHA-256 of a large file, or the Git object id
	// of a small one, which is all that the Hub states for those.
	Hash string
}

// HasHash reports whether f's hash is known. The Hub hides some from those without access.
func (f File) HasHash() bool { return knownHash.MatchString(f.Hash) }

// Check reads the file at path, which has f's size, and compares it with f's hash, if it has one.
func (f File) Check(ctx context.Context, path string, progress func(done, total int64)) error {
	if !f.HasHash() {
		return nil
	}
	sum, err := f.Sum(ctx, path, progress)
	if err == nil && sum != f.Hash {
		return fmt.Errorf("%s has the hash %s, not %s", path, sum, f.Hash)
	}
	return err
}

// Sum hashes the file at path, which has f's size, as f's hash was made, or without one by SHA-256.
func (f File) Sum(ctx context.Context, path string, progress func(done, total int64)) (string, error) {
	in, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer in.Close()
	d, err := f.digestOf(ctx, in, progress)
	return d.sum(), err
}

// Fetch makes the file at path equal to f, asking source only for what it lacks.
// After an error, path holds a beginning from which the next call resumes, so
// nothing may read it until Fetch has returned nil.
func (f File) Fetch(ctx context.Context, path string, progress func(done, total int64), source Source) error {
	out, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	defer out.Close()
	d, err := f.digestOf(ctx, out, progress)
	if err != nil {
		return err
	}
	t := transfer{out: io.MultiWriter(out, d), size: d.size, most: f.Size, empty: func() error { d.reset(); return out.Truncate(0) }}
	// What an earlier run left may be damaged, or of an older version of the file.
	for resumed := t.size > 0; ; resumed = false {
		if err := t.finish(ctx, source); ctx.Err() != nil || badinput.Is(err) {
			return cmp.Or(ctx.Err(), err)
		} else if err != nil {
			return fmt.Errorf("the download of %q stopped at %d of %d bytes, and the same command resumes it: %w", f.Path, t.size, f.Size, err)
		}
		got := d.sum()
		if got == f.Hash {
			return cmp.Or(out.Truncate(f.Size), out.Sync())
		}
		if err := t.restart(); err != nil {
			return err
		}
		if !resumed {
			return fmt.Errorf("arrived with the hash %s, not %s, and %w", got, f.Hash, ErrDiscarded)
		}
	}
}

// A digest hashes what is written to it as its file's hash was made, and reports how far it is.
type digest struct {
	ctx      context.Context
	file     File
	progress func(done, total int64)
	hash     hash.Hash
	size     int64
}

// digestOf reads nothing past f's size.
func (f File) digestOf(ctx context.Context, in io.Reader, progress func(done, total int64)) (*digest, error) {
	d := &digest{ctx: ctx, file: f, progress: progress}
	d.reset()
	_, err := io.Copy(d, io.LimitReader(in, f.Size))
	return d, err
}

func (d *digest) Write(p []byte) (int, error) {
	d.hash.Write(p)
	d.size += int64(len(p))
	d.progress(d.size, d.file.Size)
	return len(p), context.Cause(d.ctx)
}

func (d *digest) reset() {
	d.hash, d.size = sha256.New(), 0
	if len(d.file.Hash) == 2*sha1.Size {
		d.hash = sha1.New()
		fmt.Fprintf(d.hash, "blob %d\x00", d.file.Size) // Git hashes this header with the contents
	}
}

func (d *digest) sum() string { return hex.EncodeToString(d.hash.Sum(nil)) }
