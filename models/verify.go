package models

import (
	"context"
	"fmt"
	"strings"

	"github.com/stepbeam/stepbeam/models/internal/store"
)

// Verify reads the whole of m's files, and checks them against m's hash. It changes
// nothing; its error says how to repair the model.
func (s *Store) Verify(ctx context.Context, m Model) error {
	actual, err := s.disk.Hash(ctx, m.Name, m.Path)
	if ctx.Err() != nil || err == nil && actual.SHA256 == m.SHA256 {
		return ctx.Err()
	}
	return s.damage(m, actual, err)
}

// useStored refuses a stored model whose files have changed. Snapshots and runs know a model by its hash alone.
func (s *Store) useStored(ctx context.Context, record store.Record) (Model, error) {
	m, _ := model(record, nil)
	actual, err := s.disk.Recheck(ctx, record)
	if err == nil && actual.SHA256 != m.SHA256 {
		err = s.damage(m, actual, nil)
	}
	return model(record, err)
}

// damage says how to repair m, which was found to be actual, or else could not be read.
func (s *Store) damage(m Model, actual store.Record, err error) error {
	expected, repair := s.expectation(m)
	faulty := []string{m.Path}
	if err == nil {
		err = fmt.Errorf("its SHA-256 is %s, not %s", actual.SHA256, m.SHA256)
		if parts := differingParts(actual, expected); len(parts) > 0 {
			faulty, err = parts, fmt.Errorf("%w, because of %s", err, strings.Join(parts, " and "))
		}
	}
	for i, path := range faulty {
		faulty[i] = store.Quote(path)
	}
	switch files := strings.Join(faulty, " "); {
	case s.disk.Holds(m.Name, m.Path):
		return fmt.Errorf("%s is damaged: %w; repair it with `rm -f %s && %s`", m.Name, err, files, restoreCommand(m.Name, expected.Source))
	case m.Name == m.Path:
		return fmt.Errorf("%s has changed: %w; restore the file, or accept it as it is with `touch %s`", m.Name, err, files)
	case repair != "":
		return fmt.Errorf("%s is damaged: %w; %s", m.Name, err, repair)
	default:
		return fmt.Errorf("%s has since been removed or replaced by the tool that keeps it: %w", m.Name, err)
	}
}

// expectation returns what is known of m without reading it, which may be nothing. If
// another tool still keeps it at the same path, it also returns that tool's repair.
func (s *Store) expectation(m Model) (expected store.Record, repair string) {
	if s.disk.Holds(m.Name, m.Path) {
		expected, _ = s.disk.Lookup(store.Ref{Name: m.Name})
	} else if ref, err := store.Parse(m.Name); err == nil {
		if outside, err := s.disk.Locate(ref); err == nil && outside.Path == m.Path {
			expected, _ = s.disk.Expect(outside)
			repair = outside.Repair
		}
	}
	return expected, repair
}

// differingParts returns nothing for a GGUF in one file.
func differingParts(actual, expected store.Record) (paths []string) {
	for i, part := range actual.Parts {
		if i < len(expected.Parts) && part.SHA256 != expected.Parts[i].SHA256 {
			paths = append(paths, part.Path)
		}
	}
	return paths
}
