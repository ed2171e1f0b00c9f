package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/google/renameio/v2"

	"github.com/stepbeam/stepbeam/internal/llamacpp/ggufsplit"
)

// formatVersion rises with any change to a record that an older program would misread.
const formatVersion = 1

const recordFile = "record.json"

// ErrNotStored means that a model is absent, out of date or damaged, all of
// which storing it again cures.
var ErrNotStored = errors.New("not in the store")

var sha256Hex = regexp.MustCompile(`^[0-9a-f]{64}$`)

// Record describes a GGUF.
type Record struct {
	Version int    `json:"version"`
	Name    string `json:"name"`
	SHA256  string `json:"sha256"`
	Size    int64  `json:"size"`
	// Parts is empty unless the GGUF is split.
	Parts []Part `json:"parts,omitempty"`
	// Source is FOLDER:QUANT for a model converted from a folder.
	Source string `json:"source,omitempty"`
	// Stamp stands for the sizes and times of modification with which a local source was read.
	Stamp string `json:"stamp,omitempty"`
	// State is that of the GGUF's files when they had this hash, and SourceState that of
	// the folder's when they were converted. Older records have neither.
	State       string `json:"state,omitempty"`
	SourceState string `json:"source_state,omitempty"`
	// Path is not written, so that a store can be moved.
	Path string `json:"-"`
}

// Part describes one file of a GGUF.
type Part struct {
	SHA256 string `json:"sha256"`
	Size   int64  `json:"size"`
	Path   string `json:"-"`
}

func (r Record) files() []Part {
	if len(r.Parts) == 0 {
		return []Part{{r.SHA256, r.Size, r.Path}}
	}
	return r.Parts
}

// in returns r with the paths that its files have in a folder of the store.
func (r Record) in(dir string) Record {
	paths := ggufsplit.Paths(filepath.Join(dir, r.SHA256), len(r.Parts))
	r.Path, r.Parts = paths[0], slices.Clone(r.Parts)
	for i := range r.Parts {
		r.Parts[i].Path = paths[i]
	}
	return r
}

// isConversionOf reports whether r was made from ref's folder as it is now.
func (r Record) isConversionOf(ref Ref) bool {
	if r.Stamp != ref.stamp {
		return false
	} else if r.SourceState != "" {
		return r.SourceState == ref.state.digest
	}
	written, err := os.Stat(filepath.Join(filepath.Dir(r.Path), recordFile))
	return err == nil && !changedSince(written.ModTime(), append([]string{ref.Folder}, ref.sources...)...)
}

// Lookup returns the stored model for ref. With [ErrNotStored], the record is
// still returned if there is one.
func (s *Store) Lookup(ref Ref) (Record, error) {
	if s.Dir() == "" || ref.File != "" || ref.Ollama != "" {
		return Record{}, ErrNotStored
	}
	record, err := readRecord(filepath.Join(s.modelDir(ref.Name), recordFile))
	if errors.Is(err, ErrNotStored) && ref.Repo != "" && ref.Quant == "" {
		return s.Lookup(ref.withQuant(defaultQuant))
	} else if err != nil {
		return Record{}, err
	}
	if ref.Folder != "" && !record.isConversionOf(ref) {
		return record, fmt.Errorf("%w as it is now", ErrNotStored)
	}
	for _, file := range record.files() {
		if info, err := os.Stat(file.Path); err != nil || info.Size() != file.Size {
			return record, fmt.Errorf("%w any more: %s is missing or has the wrong size", ErrNotStored, file.Path)
		}
	}
	return record, nil
}

// List returns the records that it can read, by name, and an error for the rest.
// The models given to [Store.Enlist] are among them.
func (s *Store) List() ([]Record, error) {
	if s.Dir() == "" {
		return nil, nil
	}
	root := filepath.Join(s.Dir(), "models")
	entries, err := os.ReadDir(root)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	records := s.enlisted()
	for _, entry := range entries {
		path := filepath.Join(root, entry.Name(), recordFile)
		if _, absent := os.Lstat(path); absent != nil && !errors.Is(absent, fs.ErrPermission) {
			continue
		}
		if record, unreadable := readRecord(path); unreadable != nil {
			err = errors.Join(err, unreadable)
		} else {
			records = append(records, record)
		}
	}
	slices.SortFunc(records, func(a, b Record) int { return strings.Compare(a.Name, b.Name) })
	return records, err
}

func readRecord(path string) (Record, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Record{}, ErrNotStored
	} else if err != nil {
		return Record{}, err
	}
	// Unmarshal fills in the version even if other fields have changed their types.
	var record Record
	err = json.Unmarshal(data, &record)
	if record.Version > formatVersion {
		return Record{}, fmt.Errorf("%s has format version %d, and this stepbeam reads up to %d; upgrade it, or set STEPBEAM_HOME to another folder", path, record.Version, formatVersion)
	}
	if err != nil || record.Version < 1 || !sha256Hex.MatchString(record.SHA256) {
		return Record{}, fmt.Errorf("%w any more: the record %s is damaged", ErrNotStored, path)
	}
	return record.in(filepath.Dir(path)), nil
}

func writeRecord(path string, record Record) error {
	record.Version = formatVersion
	data, err := json.MarshalIndent(record, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return renameio.WriteFile(path, append(data, '\n'), 0o644, renameio.WithTempDir(filepath.Dir(path)))
}
