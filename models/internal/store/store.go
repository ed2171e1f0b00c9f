// Package store is all of package models that needs no cgo: names, downloads and
// the files on disk. A download can therefore start before llama.cpp is built.
//
//	models/KEY/record.json    what is stored under a name
//	models/KEY/SHA256.gguf    its weights, or if split SHA256-00001-of-00003.gguf and so on
//	models/hashes/KEY.json    the remembered hash of a file for which no record vouches
//	models/outside/KEY        the name of a model that another tool keeps
//	models/links/KEY/         names for the parts of a split GGUF in Ollama's store
//	downloads/KEY/            unfinished work
//	downloads/KEY.lock        held while either folder named KEY changes
//
// A record is replaced atomically, and only once its GGUF is whole and in place.
// Readers therefore take no lock, and a crash leaves the old model or the new.
package store

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/stepbeam/stepbeam/internal/install"
	"github.com/stepbeam/stepbeam/models/internal/hub"
	"github.com/stepbeam/stepbeam/models/internal/hubcache"
	"github.com/stepbeam/stepbeam/models/internal/ollama"
)

// Options has the fields of models.Options, which documents them.
type Options struct {
	Dir, Endpoint, Token string
	Offline              bool
	Progress             io.Writer
	HubCache             string
	OllamaDirs           []string
}

// OptionsFromEnv reads the variables that models.OptionsFromEnv documents.
func OptionsFromEnv() Options {
	opts := Options{
		Dir:        os.Getenv("STEPBEAM_HOME"),
		Endpoint:   os.Getenv("HF_ENDPOINT"),
		Offline:    install.Offline(),
		HubCache:   hubcache.DirFromEnv(),
		OllamaDirs: ollama.DirsFromEnv(),
	}
	if !install.IsSet("HF_HUB_DISABLE_IMPLICIT_TOKEN") {
		opts.Token = hubcache.TokenFromEnv()
	}
	return opts
}

// Store is a folder of models.
type Store struct{ opts Options }

// errNoDir waits until something must be stored: a GGUF given by path needs no store.
var errNoDir = errors.New("there is no folder to store models in; set STEPBEAM_HOME")

// Open touches neither the disk nor the network.
func Open(opts Options) (_ *Store, err error) {
	if cache, err := os.UserCacheDir(); opts.Dir == "" && err == nil {
		opts.Dir = filepath.Join(cache, "stepbeam")
	}
	dirs := append([]string{opts.Dir, opts.HubCache}, opts.OllamaDirs...)
	for i, dir := range dirs {
		if dir == "" {
			continue
		}
		if dirs[i], err = filepath.Abs(dir); err != nil {
			return nil, err
		}
	}
	opts.Dir, opts.HubCache, opts.OllamaDirs = dirs[0], dirs[1], dirs[2:]
	if opts.Progress == nil {
		opts.Progress = io.Discard
	}
	return &Store{opts}, nil
}

// Dir returns the store's folder, or "" if it has none.
func (s *Store) Dir() string { return s.opts.Dir }

// Progress returns where progress is shown.
func (s *Store) Progress() io.Writer { return s.opts.Progress }

func (s *Store) hub() (*hub.Client, error) {
	return hub.New(cmp.Or(s.opts.Endpoint, "https://huggingface.co"), s.opts.Token, s.Progress())
}

func (s *Store) modelDir(name string) string { return filepath.Join(s.Dir(), "models", key(name)) }

// Holds reports whether path is the store's own file for name, and not another tool's or the user's.
func (s *Store) Holds(name, path string) bool { return filepath.Dir(path) == s.modelDir(name) }

var plainWord = regexp.MustCompile(`^[\w./:-]+$`)

// Quote makes s one word for a shell, in a command that an error suggests.
func Quote(s string) string {
	if plainWord.MatchString(s) {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}

var unsafeInKey = regexp.MustCompile(`[^\w.-]+`)

// key turns any name into a file name: its end for people to read, and a hash
// that keeps different names apart.
func key(name string) string {
	readable := unsafeInKey.ReplaceAllString(name, "-")
	readable = strings.TrimLeft(readable[max(0, len(readable)-64):], ".-")
	return fmt.Sprintf("%s-%.6x", readable, sha256.Sum256([]byte(name)))
}
