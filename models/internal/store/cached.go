package store

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/install/download"
	"github.com/stepbeam/stepbeam/models/internal/checkpoint"
	"github.com/stepbeam/stepbeam/models/internal/hubcache"
	"github.com/stepbeam/stepbeam/models/internal/progress"
)

// errNotCached means that the Hugging Face cache has nothing worth mentioning.
var errNotCached = errors.New("not in the Hugging Face cache")

func (s *Store) cache(repo string) hubcache.Repo { return hubcache.Open(s.opts.HubCache, repo) }

// resolveInCache chooses among the files that the Hugging Face cache knows of, and
// succeeds if it has all that were chosen.
//
// Where the snapshot is not listed, the Hub may have more. That cannot displace a
// GGUF: the Hub's list would give the same one, or ask for a choice. But it can
// displace a checkpoint, or add a file that changes its conversion.
func (s *Store) resolveInCache(ref Ref) (Ref, hubcache.Snapshot, error) {
	snapshot, ok := s.cache(ref.Repo).Main()
	if !ok || ref.files != nil {
		return Ref{}, snapshot, errNotCached
	}
	ref.files, ref.commit = snapshot.Files, filepath.Base(snapshot.Dir)
	chosen, err := choose(ref)
	if err == nil {
		err = checkSnapshot(chosen, snapshot)
	}
	if err != nil {
		return Ref{}, snapshot, fmt.Errorf("in the Hugging Face cache, %w", err)
	}
	return chosen, snapshot, nil
}

// checkSnapshot names the files that ref needs and the snapshot lacks.
func checkSnapshot(ref Ref, snapshot hubcache.Snapshot) (err error) {
	var needed []string
	for _, part := range ref.gguf {
		needed = append(needed, part.Path)
	}
	if ref.gguf == nil {
		if ggufs := modelGGUFs(ref.files); len(ggufs) > 0 && !snapshot.Listed {
			return noSuchGGUF(ref, ggufs) // a repository that has some GGUFs may well have this one
		}
		if needed, err = checkpoint.Shards(snapshot.Dir); err != nil {
			return err
		}
		for _, name := range checkpoint.SmallFiles {
			_, known := ref.file(name)
			if known || !snapshot.Listed && slices.Contains(checkpoint.UsualFiles, name) && !snapshot.KnownAbsent(name) {
				needed = append(needed, name)
			}
		}
	}
	if missing := slices.DeleteFunc(needed, snapshot.Has); len(missing) > 0 {
		return fmt.Errorf("%s lacks %q", ref.Repo, missing)
	}
	return nil
}

// checkPinsInCache names the files of a pinned model that no snapshot has.
func (s *Store) checkPinsInCache(ref Ref) error {
	var missing []string
	for _, file := range ref.files {
		if len(s.cache(ref.Repo).Copies(file)) == 0 {
			missing = append(missing, file.Path)
		}
	}
	switch len(missing) {
	case 0:
		return nil
	case len(ref.files):
		return errNotCached
	default:
		return fmt.Errorf("in the Hugging Face cache, %s lacks the pinned %q", ref.Repo, missing)
	}
}

func (s *Store) locateInCache(ref Ref) (Outside, error) {
	chosen, snapshot, err := s.resolveInCache(ref)
	switch {
	case errors.Is(err, errNotCached), err == nil && chosen.gguf == nil:
		return Outside{}, ErrNotStored
	case err != nil:
		return Outside{}, fmt.Errorf("%w (%w)", ErrNotStored, err)
	}
	o := Outside{Name: ref.Name, Path: filepath.Join(snapshot.Dir, chosen.gguf[0].Path), stated: map[int]string{}}
	command := []string{"hf download --force-download", ref.Repo}
	for i, part := range chosen.gguf {
		if command = append(command, Quote(part.Path)); sha256Hex.MatchString(part.Hash) {
			o.stated[i] = part.Hash
		}
	}
	o.Repair = "repair it with `" + strings.Join(command, " ") + "`"
	if ref.Quant == "" && !snapshot.Listed {
		o.Note = fmt.Sprintf("%s: using %q, its only model in the Hugging Face cache; the Hub may have others", ref.Name, chosen.gguf[0].Path)
	}
	return o, nil
}

// soundCopy returns the path of a file in the Hugging Face cache that is equal to file, or "".
func (s *Store) soundCopy(ctx context.Context, repo string, file download.File) (string, error) {
	for _, candidate := range s.cache(repo).Copies(file) {
		bar := progress.New(s.Progress(), fmt.Sprintf("checking the cached %q", file.Path))
		err := candidate.Check(ctx, candidate.Path, bar.Set)
		if bar.Close(); err == nil {
			return candidate.Path, nil
		} else if ctx.Err() != nil {
			return "", ctx.Err()
		}
		fmt.Fprintf(s.Progress(), "passing over a file in the Hugging Face cache: %v\n", err)
	}
	return "", nil
}
