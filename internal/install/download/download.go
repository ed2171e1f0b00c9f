package hub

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
	"net/http"
	"net/url"
	"os"
	"regexp"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

var knownHash = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`)

// HasHash reports whether f's hash is known. The Hub hides some from those without access.
func (f File) HasHash() bool { return knownHash.MatchString(f.Hash) }

// Check reads the file at path, which has f's size, and compares it with f's hash, if it has one.
func (f File) Check(ctx context.Context, path string, progress func(done, total int64)) error {
	if !f.HasHash() {
		return nil
	}
	in, err := os.Open(path)
	if err != nil {
		return err
	}
	defer in.Close()
	d := download{file: f, progress: progress}
	d.resetHash()
	if err := d.absorb(ctx, io.Discard, in); err != nil {
		return err
	}
	if got := hex.EncodeToString(d.hash.Sum(nil)); got != f.Hash {
		return fmt.Errorf("%s has the hash %s, not %s", path, got, f.Hash)
	}
	return nil
}

// Download makes the file at path equal to file, fetching only what it lacks.
// It tries commit, if given, and then the main branch, which is all that some
// mirrors serve; the hash decides either way.
//
// After an error, path holds a beginning from which the next call resumes, so
// nothing may read it until Download has returned nil.
func (c *Client) Download(ctx context.Context, repo, commit string, file File, path string, progress func(done, total int64)) error {
	if !file.HasHash() {
		return badinput.Errorf("%s states no hash for %q in %s; if it is gated, %s", c.endpoint.Host, file.Path, repo, c.tokenAdvice())
	}
	out, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	defer out.Close()
	d := download{client: c, repo: repo, revision: cmp.Or(commit, "main"), file: file, out: out, progress: progress}
	d.resetHash()
	if err := d.absorb(ctx, io.Discard, out); err != nil {
		return err
	}
	// What an earlier run left may be damaged, or of an older version of the file.
	for resumed := d.size > 0; ; resumed = false {
		if err := d.finish(ctx); err != nil {
			return err
		}
		got := hex.EncodeToString(d.hash.Sum(nil))
		if got == file.Hash {
			return cmp.Or(out.Truncate(file.Size), out.Sync())
		}
		if err := d.restart(); err != nil {
			return err
		}
		if !resumed {
			return fmt.Errorf("%q in %s arrived with the hash %s, not %s, and was discarded; try again, and check HF_ENDPOINT if it recurs", file.Path, repo, got, file.Hash)
		}
	}
}

// download is a file on its way. The first size bytes of out have been hashed,
// and its offset is just after them.
type download struct {
	client         *Client
	repo, revision string
	file           File
	out            *os.File
	size           int64
	hash           hash.Hash
	progress       func(done, total int64)
}

// finish asks for the rest of the file for as long as each request gets further
// than the last.
func (d *download) finish(ctx context.Context) error {
	for d.size < d.file.Size {
		before := d.size
		err := d.request(ctx)
		var local *os.PathError
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.Is(err, errNotFound) && d.revision != "main":
			d.revision = "main"
		case badinput.Is(err):
			return err
		case errors.As(err, &local), d.size <= before && d.size < d.file.Size:
			return fmt.Errorf("the download of %q stopped at %d of %d bytes, and the same command resumes it: %w",
				d.file.Path, d.size, d.file.Size, cmp.Or(err, io.ErrUnexpectedEOF))
		}
	}
	return nil
}

func (d *download) request(ctx context.Context) error {
	path := url.URL{Path: "/" + d.repo + "/resolve/" + d.revision + "/" + d.file.Path}
	response, err := d.client.get(ctx, d.repo, d.client.endpoint.String()+path.EscapedPath(), d.size)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if ignoredRange := response.StatusCode == http.StatusOK && d.size > 0; ignoredRange {
		if err := d.restart(); err != nil {
			return err
		}
	}
	return d.absorb(ctx, d.out, response.Body)
}

// absorb copies the file's next bytes from src to dst, and hashes them. It reads
// nothing past the file's size.
func (d *download) absorb(ctx context.Context, dst io.Writer, src io.Reader) error {
	buffer := make([]byte, 256<<10)
	for d.size < d.file.Size && ctx.Err() == nil {
		n, readErr := src.Read(buffer[:min(int64(len(buffer)), d.file.Size-d.size)])
		n, writeErr := dst.Write(buffer[:n])
		if n > 0 {
			d.hash.Write(buffer[:n])
			d.size += int64(n)
			d.progress(d.size, d.file.Size)
		}
		if err := cmp.Or(writeErr, readErr); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}

func (d *download) restart() error {
	d.size = 0
	d.resetHash()
	_, err := d.out.Seek(0, io.SeekStart)
	return cmp.Or(err, d.out.Truncate(0))
}

func (d *download) resetHash() {
	d.hash = sha256.New()
	if len(d.file.Hash) == 2*sha1.Size {
		d.hash = sha1.New()
		fmt.Fprintf(d.hash, "blob %d\x00", d.file.Size) // Git hashes this header with the contents
	}
}
