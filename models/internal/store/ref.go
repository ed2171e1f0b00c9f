package store

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/install/download"
	"github.com/stepbeam/stepbeam/internal/llamacpp/ggufsplit"
	"github.com/stepbeam/stepbeam/models/internal/checkpoint"
	"github.com/stepbeam/stepbeam/models/internal/ollama"
)

const (
	defaultQuant = "q8_0"
	// embedderQuant is the default for sentence-transformers' models, which are small.
	embedderQuant = "f16"
)

var (
	convertible = []string{defaultQuant, "q4_0", "f16"}
	repoName    = regexp.MustCompile(`^\w[\w.-]*/\w[\w.-]*$`)
	plainName   = regexp.MustCompile(`^\w[\w.-]{0,99}$`)
)

// Ref says where a model comes from. At most one of File, Folder, Repo and Ollama
// is set; with none, the model can only be one that is already stored.
type Ref struct {
	Name   string // the same for every spelling of one model
	File   string // the absolute path of a GGUF outside the store, or of its first part
	Folder string // the absolute path of a checkpoint
	Repo   string // OWNER/NAME on the Hub
	Ollama string // the name in Ollama's store
	Quant  string // in lower case; empty if a repository is to decide

	sources []string  // the files in Folder that a conversion reads
	stamp   string    // of their names, sizes and times of modification
	state   fileState // of the same files

	commit string          // of Repo, if pinned or cached
	files  []download.File // of Repo, if pinned or resolved
	gguf   []download.File // of Repo, if resolved to a GGUF: the file, or its parts in order
}

// Parse reads any form of a model's name. A short name comes before a path, and
// a path before the name of an imported model.
func Parse(name string) (Ref, error) {
	if rest, ok := strings.CutPrefix(name, "hf:"); ok {
		repo, quant, _ := strings.Cut(rest, ":")
		if !repoName.MatchString(repo) {
			return Ref{}, badinput.Errorf("%q is not of the form hf:OWNER/REPO[:QUANT]", name)
		}
		return Ref{Name: "hf:" + repo, Repo: repo}.withQuant(quant), nil
	}
	if rest, ok := strings.CutPrefix(name, "ollama:"); ok {
		short, err := ollama.ShortName(rest)
		return Ref{Name: "ollama:" + short, Ollama: short}, err
	}
	base, quant := cutQuant(name)
	if ref, ok := shortName(base); ok {
		ref = ref.withQuant(cmp.Or(quant, ref.Quant))
		return ref, ref.checkConvertible()
	}
	if isDir(base) {
		return parseFolder(base, quant)
	}
	if _, err := os.Lstat(name); err != nil && !strings.HasSuffix(name, ".gguf") {
		return Ref{Name: name}, nil
	}
	path, err := filepath.Abs(name)
	path = ggufsplit.First(path)
	return Ref{Name: path, File: path}, err
}

// ParseImport reads FOLDER[:QUANT], to be stored under name, or if that is empty
// under the folder's own.
func ParseImport(source, name string) (Ref, error) {
	folder, quant := cutQuant(source)
	if !isDir(folder) {
		return Ref{}, badinput.Errorf("%s is not a folder; import takes the folder that holds config.json and the safetensors files, and a GGUF needs no import", source)
	}
	ref, err := parseFolder(folder, quant)
	if err != nil {
		return Ref{}, err
	}
	ref.Name = cmp.Or(name, filepath.Base(ref.Folder))
	if _, taken := shortName(ref.Name); taken {
		return Ref{}, badinput.Errorf("%s is a built-in name; choose another with --name", ref.Name)
	}
	if !plainName.MatchString(ref.Name) || strings.HasSuffix(ref.Name, ".gguf") {
		return Ref{}, badinput.Errorf("%q cannot name a model; with --name, give up to 100 letters, digits and . _ - that do not end in .gguf", ref.Name)
	}
	return ref, nil
}

func parseFolder(folder, quant string) (Ref, error) {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return Ref{}, err
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return Ref{}, badinput.Errorf("%w", err)
	}
	var weights, sources []string
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".safetensors" {
			weights = append(weights, entry.Name())
		}
	}
	if len(weights) == 0 {
		return Ref{}, badinput.Errorf("%s is a folder with no safetensors files; give a checkpoint's folder, or the path of a GGUF itself", folder)
	}
	stamp, usual := sha256.New(), defaultQuant
	for _, name := range slices.Sorted(slices.Values(append(weights, checkpoint.SmallFiles...))) {
		// Stat follows links, of which the Hugging Face cache's folders consist.
		if info, err := os.Stat(filepath.Join(folder, name)); err == nil {
			fmt.Fprintln(stamp, name, info.Size(), info.ModTime().UnixNano())
			sources = append(sources, filepath.Join(folder, name))
			if name == checkpoint.ModulesFile {
				usual = embedderQuant
			}
		}
	}
	state, err := stateOf(sources...)
	if err != nil {
		return Ref{}, badinput.Errorf("%w", err)
	}
	ref := Ref{Name: folder, Folder: folder, sources: sources, state: state, stamp: fmt.Sprintf("%x", stamp.Sum(nil))}.withQuant(cmp.Or(quant, usual))
	return ref, ref.checkConvertible()
}

// cutQuant splits off a last ":QUANT", unless the colon belongs to a path.
func cutQuant(name string) (base, quant string) {
	colon := strings.LastIndexByte(name, ':')
	if _, err := os.Lstat(name); err == nil || colon < 0 {
		return name, ""
	}
	return name[:colon], name[colon+1:]
}

// withQuant completes a Ref that has no quantization in its name yet.
func (r Ref) withQuant(quant string) Ref {
	if r.Quant = strings.ToLower(quant); r.Quant != "" {
		r.Name += ":" + r.Quant
	}
	return r
}

// file returns the file of Repo at path.
func (r Ref) file(path string) (download.File, bool) {
	if i := slices.IndexFunc(r.files, func(f download.File) bool { return f.Path == path }); i >= 0 {
		return r.files[i], true
	}
	return download.File{}, false
}

func (r Ref) checkConvertible() error {
	if !slices.Contains(convertible, r.Quant) {
		return badinput.Errorf("%s: safetensors convert only to %s; for %s, bring a GGUF", r.Name, strings.Join(convertible, ", "), r.Quant)
	}
	return nil
}

// Unknown is the error for a name that is none of the forms.
func Unknown(name string) error {
	return badinput.Errorf("no model, file or folder is named %q; give a GGUF file, a folder of safetensors, hf:OWNER/REPO[:QUANT], ollama:NAME[:TAG], a name from `stepbeam models list`, or one of %s",
		name, strings.Join(slices.Sorted(maps.Keys(catalog)), ", "))
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
