// Package checkpoint reads a language model of a known [Family], or a BERT, in the layout of Hugging Face
// transformers: a folder with config.json, a tokenizer and safetensors files.
// It refuses whatever llama.cpp would not compute as transformers does.
//
// It needs no cgo, and reads the small files apart from the weights, so that a
// download can be refused before the weights are fetched.
package checkpoint

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// The files of a checkpoint.
const (
	configFile          = "config.json"
	tokenizerFile       = "tokenizer.json"
	sentencePieceFile   = "tokenizer.model"
	tokenizerConfigFile = "tokenizer_config.json"
	addedTokensFile     = "added_tokens.json"
	chatTemplateFile    = "chat_template.jinja"
	indexFile           = "model.safetensors.index.json"
	weightsFile         = "model.safetensors"

	// ModulesFile marks a checkpoint of sentence-transformers, which adds the files below too.
	ModulesFile        = "modules.json"
	sentenceConfigFile = "sentence_bert_config.json"
	promptsFile        = "config_sentence_transformers.json"
	poolingFile        = "1_Pooling/config.json"
)

// SmallFiles are all the files that are ever read, other than those named by [Shards].
var SmallFiles = []string{
	configFile, tokenizerFile, sentencePieceFile, tokenizerConfigFile, addedTokensFile, chatTemplateFile, indexFile,
	ModulesFile, sentenceConfigFile, promptsFile, poolingFile,
}

// UsualFiles are the small files that nearly every published checkpoint has, so that
// a copy without one is most likely incomplete.
var UsualFiles = []string{configFile, tokenizerConfigFile}

const maxSmallFile = 32 << 20

// Model is everything about a checkpoint but its weights.
type Model struct {
	Config Config
	Vocab  Vocab
	BERT   *BERT // nil for a language model
}

// Read reads the configuration and tokenizer in dir.
func Read(dir string) (*Model, error) {
	var kind struct {
		ModelType string `json:"model_type"`
	}
	if err := readJSON(dir, configFile, &kind); err != nil {
		return nil, err
	}
	if family, known := families[kind.ModelType]; known {
		return family.read(dir)
	} else if kind.ModelType == "bert" {
		return readBERT(dir)
	}
	return nil, Unsupported("the family %.40q, only %s and bert", kind.ModelType, familyNames())
}

// Unsupported is the error for a sound checkpoint that cannot be converted faithfully.
func Unsupported(format string, args ...any) error {
	return badinput.Errorf("cannot convert %s; bring a GGUF of this model instead (a file, or hf:OWNER/REPO:QUANT)", fmt.Sprintf(format, args...))
}

// open refuses anything but a regular file, since opening a pipe would block.
func open(dir, name string) (*os.File, int64, error) {
	path := filepath.Join(dir, name)
	info, err := os.Stat(path)
	if err != nil {
		return nil, 0, badinput.Errorf("the checkpoint lacks %s: %w", name, err)
	}
	if !info.Mode().IsRegular() {
		return nil, 0, badinput.Errorf("%s is not a regular file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, 0, badinput.Errorf("%w", err)
	}
	const lfsPointer = "version https://git-lfs"
	start := make([]byte, len(lfsPointer))
	if _, err := file.ReadAt(start, 0); err == nil && string(start) == lfsPointer {
		file.Close()
		return nil, 0, badinput.Errorf("%s is a Git LFS pointer; run `git lfs pull` in its repository", path)
	}
	return file, info.Size(), nil
}

func readFile(dir, name string) ([]byte, error) {
	file, size, err := open(dir, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if size > maxSmallFile {
		return nil, badinput.Errorf("%s has %d bytes, over the limit of %d", name, size, maxSmallFile)
	}
	data := make([]byte, size)
	_, err = file.ReadAt(data, 0)
	return data, err
}

func readJSON(dir, name string, into any) error {
	data, err := readFile(dir, name)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, into); err != nil {
		return badinput.Errorf("%s is malformed: %w", name, err)
	}
	return nil
}

// optional drops the error for a file that is absent.
func optional(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
