package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/llamacpp/ggufsplit"
	"github.com/stepbeam/stepbeam/models/internal/ollama"
)

// Outside is a GGUF that is used where it lies: at a path that the user gave, in the
// Hugging Face cache, or in Ollama's store. Its owner may remove or replace it at any
// time, so it is located anew for every use, and no record says where it is.
type Outside struct {
	Name, Path string
	// Repair says how its owner would restore it. It is "" for a path that the user gave.
	Repair string
	// Note is for the user, if the name left a choice open.
	Note string

	stated map[int]string // the SHA-256 of each part for which the owner has one
}

// Locate returns the GGUF that ref names outside the store. Its error wraps
// [ErrNotStored] if ref is of a kind that can be stored instead.
func (s *Store) Locate(ref Ref) (Outside, error) {
	switch {
	case ref.File != "":
		return Outside{Name: ref.Name, Path: ref.File}, nil
	case ref.Ollama != "":
		return s.locateInOllama(ref)
	case ref.Repo != "":
		return s.locateInCache(ref)
	default:
		return Outside{}, ErrNotStored
	}
}

func (s *Store) locateInOllama(ref Ref) (Outside, error) {
	name, blobs, err := ollama.Find(ref.Ollama, s.opts.OllamaDirs)
	if err != nil {
		return Outside{}, err
	}
	o := Outside{
		Name: "ollama:" + name, Path: blobs[0].Path, stated: map[int]string{},
		Repair: fmt.Sprintf("remove it with `ollama rm %s`, and pull or create it again", name),
	}
	for i, blob := range blobs {
		o.stated[i] = blob.SHA256
	}
	if len(blobs) > 1 {
		o.Path, err = s.linkParts(blobs)
	}
	return o, err
}

// linkParts gives blobs the names by which llama.cpp finds the parts of a split GGUF, and returns the first.
func (s *Store) linkParts(blobs []ollama.Blob) (string, error) {
	if s.Dir() == "" {
		return "", errNoDir
	}
	dir := filepath.Join(s.Dir(), "models", "links", key(fmt.Sprint(blobs))) // so a link never has to change
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	links := ggufsplit.Paths(filepath.Join(dir, "model"), len(blobs))
	for i, link := range links {
		if err := os.Symlink(blobs[i].Path, link); err != nil && !errors.Is(err, fs.ErrExist) {
			return "", err
		}
	}
	return links[0], nil
}

// Describe hashes those of o's files that it has not seen as they are now, and holds
// them to the hashes that their owner states.
func (s *Store) Describe(ctx context.Context, o Outside) (Record, error) {
	return describe(o.Name, o.Path, func(i int, file string) (Part, error) {
		part, err := s.hashOnce(ctx, o.Name, file)
		if stated, ok := o.stated[i]; ok && err == nil && part.SHA256 != stated {
			err = badinput.Errorf("%s is damaged: the SHA-256 of %s is %s, not %s; %s", o.Name, file, part.SHA256, stated, o.Repair)
		}
		return part, err
	})
}

// Expect returns what o should be, without reading it. It fails if a file has
// neither a stated hash nor a remembered one.
func (s *Store) Expect(o Outside) (Record, error) {
	return describe(o.Name, o.Path, func(i int, file string) (Part, error) {
		memo, err := s.remembered(file)
		part := Part{Path: file, SHA256: cmp.Or(o.stated[i], memo.SHA256), Size: memo.Size}
		if err == nil && part.SHA256 == "" {
			err = fmt.Errorf("%s has not been hashed", file)
		}
		return part, err
	})
}

// Enlist makes [Store.List] look for a model that another tool keeps.
func (s *Store) Enlist(name string) {
	path := filepath.Join(s.enlistedDir(), key(name))
	// A store that cannot be written only leaves the model unlisted.
	if known, _ := os.ReadFile(path); s.Dir() != "" && string(known) != name && os.MkdirAll(s.enlistedDir(), 0o755) == nil {
		_ = os.WriteFile(path, []byte(name), 0o644)
	}
}

// enlisted returns the enlisted models as they are now, without those that their owners have removed.
func (s *Store) enlisted() (records []Record) {
	entries, _ := os.ReadDir(s.enlistedDir())
	for _, entry := range entries {
		name, _ := os.ReadFile(filepath.Join(s.enlistedDir(), entry.Name()))
		if record, err := s.expectByName(string(name)); err == nil {
			records = append(records, record)
		}
	}
	return records
}

func (s *Store) expectByName(name string) (Record, error) {
	ref, err := Parse(name)
	if err != nil {
		return Record{}, err
	}
	if _, err := s.Lookup(ref); err == nil {
		return Record{}, fmt.Errorf("%s now names a stored model", name)
	}
	o, err := s.Locate(ref)
	if err != nil {
		return Record{}, err
	}
	return s.Expect(o)
}

func (s *Store) enlistedDir() string { return filepath.Join(s.Dir(), "models", "outside") }
