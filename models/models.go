// Package models turns the name of a model into a verified GGUF on the local disk.
//
// A name is one of:
//
//   - a short name: smollm2-135m, smollm2-360m, smollm2-1.7b, llama-2-13b,
//     llama-2-13b-chat, all-MiniLM-L6-v2 or paraphrase-multilingual-MiniLM-L12-v2,
//     optionally followed by :q8_0, :q4_0 or :f16;
//   - hf:OWNER/REPO[:QUANT], a repository of GGUF or safetensors files on the
//     Hugging Face Hub, or in its cache on this machine;
//   - ollama:NAME[:TAG], a model in Ollama's store, which is used where it lies;
//   - the path of a GGUF, or of any part of a split one, which is used where it lies;
//   - FOLDER[:QUANT], a Llama or BERT checkpoint in safetensors;
//   - a name given to [Store.Import].
//
// Only [Store.Pull] opens connections, and only for a model that has no GGUF on disk yet.
package models

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/models/internal/store"
)

// Options configure a [Store]. The zero value is ready to use, and heeds none of the
// variables that [OptionsFromEnv] reads.
type Options struct {
	// Dir is the store's folder. The default is stepbeam in the user's cache directory.
	Dir string
	// Endpoint is the address of the Hub. The default is https://huggingface.co.
	Endpoint string
	// Token opens gated and private repositories. It is sent to Endpoint alone.
	Token string
	// Offline forbids every connection.
	Offline bool
	// Progress, if set, shows long jobs: as a bar on a terminal, otherwise as lines.
	// It is also told where the Hugging Face cache leaves a doubt or is passed over, and of retries.
	// Concurrent calls of a Store write to it concurrently.
	Progress io.Writer

	// HubCache, if set, is the cache of huggingface_hub. It is searched before the Hub, and never written.
	HubCache string
	// OllamaDirs are the stores of Ollama. They are searched in order, and never written.
	OllamaDirs []string
}

// OptionsFromEnv reads STEPBEAM_HOME, HF_ENDPOINT, and STEPBEAM_OFFLINE or HF_HUB_OFFLINE.
// It finds the Hugging Face cache, the token (HF_TOKEN, or that of `hf auth login`) and
// Ollama's stores as those tools do. It leaves Progress unset.
func OptionsFromEnv() Options { return Options(store.OptionsFromEnv()) }

// Model is a GGUF on the local disk. If it is split, Path is the first part, Size is the
// sum of all, and SHA256 is the hash of the parts' hashes, a line each.
type Model struct {
	// Name finds the same model again. It spells out defaults and absolute paths.
	Name   string `json:"name"`
	Path   string `json:"path"`
	SHA256 string `json:"sha256"` // in hexadecimal
	Size   int64  `json:"size"`   // in bytes
}

// Store is a folder of models. Any number of goroutines and processes may use
// one folder at once.
type Store struct{ disk *store.Store }

// Open returns a store. It creates nothing until there is something to keep.
func Open(opts Options) (*Store, error) {
	disk, err := store.Open(store.Options(opts))
	if err != nil {
		return nil, err
	}
	return &Store{disk}, nil
}

// Dir returns the store's folder. It is "" if none was given and the user has no
// cache directory; then only a GGUF that is used where it lies can be found.
func (s *Store) Dir() string { return s.disk.Dir() }

// Find returns the named model if that takes no download and no conversion.
// Otherwise its error says how to get the model. The hash is always that of the files
// as they are: any that is new to the store, or was written or replaced since, is read whole.
func (s *Store) Find(ctx context.Context, name string) (Model, error) {
	ref, err := store.Parse(name)
	if err != nil {
		return Model{}, err
	}
	return s.find(ctx, ref)
}

// find looks in the store, and then outside it. Its error wraps store.ErrNotStored
// if and only if storing ref would help.
func (s *Store) find(ctx context.Context, ref store.Ref) (Model, error) {
	record, err := s.disk.Lookup(ref)
	if err == nil {
		return s.useStored(ctx, record)
	} else if !errors.Is(err, store.ErrNotStored) {
		return Model{}, err
	}
	switch outside, absent := s.disk.Locate(ref); {
	case absent == nil:
		return s.useInPlace(ctx, outside)
	case !errors.Is(absent, store.ErrNotStored):
		return Model{}, absent
	case ref.Repo != "" && record.Name == "":
		return Model{}, badinput.Errorf("%s is %w; run `%s`", ref.Name, absent, restoreCommand(ref.Name, ""))
	case ref.Repo != "" || ref.Folder != "":
		return Model{}, badinput.Errorf("%s is %w; run `%s`", ref.Name, err, restoreCommand(ref.Name, ""))
	case record.Source != "":
		return Model{}, fmt.Errorf("%s is %s; run `%s`", ref.Name, err.Error(), restoreCommand(ref.Name, record.Source))
	default:
		return Model{}, store.Unknown(ref.Name)
	}
}

func (s *Store) useInPlace(ctx context.Context, outside store.Outside) (Model, error) {
	if outside.Note != "" {
		fmt.Fprintln(s.disk.Progress(), outside.Note)
	}
	if err := llamacpp.CheckGGUF(outside.Path); errors.Is(err, llamacpp.ErrTensorType) {
		return Model{}, Model{Name: outside.Name}.ExplainLoadFailure(err)
	} else if err != nil {
		return Model{}, err
	}
	record, err := s.disk.Describe(ctx, outside)
	if err == nil && outside.Name != outside.Path {
		s.disk.Enlist(outside.Name)
	}
	return model(record, err)
}

// List returns the stored models, sorted by name, without reading their weights.
// Among them are those that were used from another tool's store and are still there.
// If some records cannot be read, it returns the other models and an error.
func (s *Store) List() ([]Model, error) {
	records, err := s.disk.List()
	list := make([]Model, len(records))
	for i, record := range records {
		list[i], _ = model(record, nil)
	}
	return list, err
}

func model(record store.Record, err error) (Model, error) {
	if err != nil {
		return Model{}, err
	}
	return Model{Name: record.Name, Path: record.Path, SHA256: record.SHA256, Size: record.Size}, nil
}

// restoreCommand returns the command that stores a model anew. Only an imported
// model has a source other than its name.
func restoreCommand(name, source string) string {
	if source == "" || source == name {
		return "stepbeam models pull " + store.Quote(name)
	}
	return "stepbeam models import " + store.Quote(source) + " --name " + name
}

// ExplainLoadFailure adds, to llama.cpp's refusal of m, what m's origin says of the cause.
// Ollama publishes some models in layouts that it repairs at each load.
func (m Model) ExplainLoadFailure(err error) error {
	if err == nil || !strings.HasPrefix(m.Name, "ollama:") {
		return err
	}
	return fmt.Errorf("%s is probably in Ollama's own layout, which llama.cpp does not read; "+
		"name a GGUF of this model on the Hugging Face Hub instead, as hf:OWNER/REPO:QUANT (%w)", m.Name, err)
}
