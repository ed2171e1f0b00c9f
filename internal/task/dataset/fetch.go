package dataset

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/google/renameio/v2"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/install/download"
	"github.com/stepbeam/stepbeam/internal/text/records"
)

// A Source says where a file is published, and pins its bytes.
type Source struct {
	File                       string   // a slash-separated path under a data folder
	URLs                       []string // the publisher's first, then mirrors
	SHA256, Licence, Publisher string
	Languages                  []Edition // where there are several, File and URLs may hold [Placeholder]
	Archive                    string    // the address of one that the user must unpack, to get the file
}

// An Edition is a source's file in one language.
type Edition struct{ Lang, SHA256 string }

// Langs lists the source's languages.
func (s Source) Langs() (langs []string) {
	for _, edition := range s.Languages {
		langs = append(langs, edition.Lang)
	}
	return langs
}

// In returns the source of the file that holds a language.
func (s Source) In(lang string) Source {
	for _, edition := range s.Languages {
		if edition.Lang == lang {
			s.SHA256 = cmp.Or(edition.SHA256, s.SHA256)
		}
	}
	s.File, s.URLs = Fill(s.File, lang), slices.Clone(s.URLs)
	for i, address := range s.URLs {
		s.URLs[i] = Fill(address, lang)
	}
	return s
}

// limits bounds what one address can cost.
type limits struct {
	bytes   int64
	silence time.Duration
}

var sha256Hex = regexp.MustCompile(`^[0-9a-fA-F]{64}$`)

// Pinned reports whether the source has a well-formed SHA-256.
func (s Source) Pinned() bool { return sha256Hex.MatchString(s.SHA256) }

// Fetch downloads the file into folder from the first address that serves the pinned
// bytes, and tells progress each address that it tries. It writes nothing until it has
// those bytes, and then replaces any file there in one step.
func (s Source) Fetch(ctx context.Context, folder string, progress io.Writer) (path string, err error) {
	return s.fetch(ctx, folder, progress, limits{records.MaxBytes, time.Minute})
}

func (s Source) fetch(ctx context.Context, folder string, progress io.Writer, within limits) (string, error) {
	if err := s.checkFetchable(); err != nil {
		return "", err
	}
	path := filepath.Join(folder, filepath.FromSlash(s.File))
	client := download.Client{Patience: within.silence, Notes: progress}
	var failures []error
	for _, address := range s.URLs {
		fmt.Fprintf(progress, "fetching %s\n", address)
		data, err := client.Bytes(ctx, address, within.bytes)
		if ctx.Err() != nil {
			return "", ctx.Err()
		}
		if err == nil {
			err = s.match(data)
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("  %s: %w", address, err))
			continue
		}
		if err := save(path, data); err != nil {
			return "", fmt.Errorf("cannot save %s: %w", path, err)
		}
		return path, nil
	}
	return "", fmt.Errorf("cannot fetch %s\n%w", s.File, errors.Join(failures...))
}

// Verify checks that the file at path has the pinned bytes.
func (s Source) Verify(path string) error {
	if err := s.checkPinned(); err != nil {
		return err
	}
	data, err := records.ReadFile(path)
	if err != nil {
		return err
	}
	if err := s.match(data); err != nil {
		return fmt.Errorf("%s is not the published file: %w", path, err)
	}
	return nil
}

func (s Source) match(data []byte) error {
	if got := fmt.Sprintf("%x", sha256.Sum256(data)); !strings.EqualFold(got, s.SHA256) {
		return fmt.Errorf("its SHA-256 is %s, not %s", got, s.SHA256)
	}
	return nil
}

func (s Source) checkPinned() error {
	if !s.Pinned() {
		return badinput.Errorf("%q is not pinned: give its sha256, as 64 hexadecimal digits", s.File)
	}
	return nil
}

// checkFetchable distrusts the source, which may come from someone else's task file.
func (s Source) checkFetchable() error {
	if !filepath.IsLocal(s.File) || filepath.Clean(s.File) == "." {
		return badinput.Errorf("cannot fetch %q: it must name a file inside the data folder", s.File)
	}
	if len(s.URLs) == 0 {
		return badinput.Errorf("cannot fetch %q: it has no address", s.File)
	}
	for i, address := range s.URLs {
		u, err := url.Parse(address)
		if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.User != nil {
			return badinput.Errorf("cannot fetch %q: address %d must start with https:// or http://, and hold no user name or password", s.File, i+1)
		}
	}
	return s.checkPinned()
}

func save(path string, data []byte) error {
	folder := filepath.Dir(path)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	return renameio.WriteFile(path, data, 0o666, renameio.WithTempDir(folder))
}
