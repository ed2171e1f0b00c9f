package models

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/models/convert"
	"github.com/stepbeam/stepbeam/models/internal/progress"
	"github.com/stepbeam/stepbeam/models/internal/store"
)

// Pull returns the named model, after downloading and converting whatever is
// missing. A call that fails or is cancelled keeps its downloads for the next.
// One that succeeds keeps only the GGUF. A stored model is never updated from the Hub.
func (s *Store) Pull(ctx context.Context, name string) (Model, error) {
	ref, err := store.Parse(name)
	if err != nil {
		return Model{}, err
	}
	s.disk.Tidy(ref)
	if m, err := s.find(ctx, ref); !errors.Is(err, store.ErrNotStored) {
		return m, err
	}
	job, err := s.disk.Begin(ctx, ref)
	if err != nil {
		return Model{}, err
	}
	defer job.Close()
	// Another process may have stored it while this one waited.
	if m, err := s.find(ctx, job.Ref); !errors.Is(err, store.ErrNotStored) {
		return m, err
	}
	return model(s.build(ctx, job))
}

// Import converts source, which is FOLDER[:QUANT], and stores it under name,
// replacing any model imported under that name before. An empty name means the
// folder's own. The model does not depend on the folder afterwards.
func (s *Store) Import(ctx context.Context, source, name string) (Model, error) {
	ref, err := store.ParseImport(source, name)
	if err != nil {
		return Model{}, err
	}
	job, err := s.disk.Begin(ctx, ref)
	if err != nil {
		return Model{}, err
	}
	defer job.Close()
	// What a newer stepbeam stored must not be overwritten.
	if _, err := s.disk.Lookup(ref); err != nil && !errors.Is(err, store.ErrNotStored) {
		return Model{}, err
	}
	return model(s.build(ctx, job))
}

func (s *Store) build(ctx context.Context, job *store.Job) (store.Record, error) {
	gguf, folder, err := job.Fetch(ctx)
	if err != nil {
		return store.Record{}, err
	}
	if folder != "" {
		gguf, err = s.convert(ctx, job, folder)
	}
	if err == nil {
		err = llamacpp.CheckGGUF(gguf)
	}
	if err != nil {
		return store.Record{}, fmt.Errorf("%s: %w", job.Ref.Name, err)
	}
	return job.Commit(ctx, gguf)
}

func (s *Store) convert(ctx context.Context, job *store.Job, folder string) (gguf string, err error) {
	if gguf, err = job.Output(); err != nil {
		return "", err
	}
	bar := progress.New(s.disk.Progress(), "converting "+filepath.Base(job.Ref.Name))
	defer bar.Close()
	return gguf, convert.Convert(ctx, folder, gguf, convert.Options{Quant: job.Ref.Quant, Progress: bar.Set})
}
