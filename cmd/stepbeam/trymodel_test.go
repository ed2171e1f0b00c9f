package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
)

func TestAModelInOllamasOwnLayoutPointsToTheHub(t *testing.T) {
	t.Parallel()
	sound := readFile(t, tinyModel(t))
	// In a matrix's entry, the name is followed by a count and two lengths, and then by the type.
	typeAt := strings.Index(sound, "token_embd.weight") + len("token_embd.weight") + 4 + 2*8
	for name, weights := range map[string]string{
		"its own architecture": strings.Replace(sound, "llama", "gptos", 1),
		"its own tensor names": strings.Replace(sound, "blk.0.ffn_norm", "blk.0.mlp_norm", 1),
		"its own tensor type":  sound[:typeAt] + "\x04" + sound[typeAt+1:],
	} {
		t.Run(name, func(t *testing.T) {
			u, hash := newUser(t), fmt.Sprintf("%x", sha256.Sum256([]byte(weights)))
			blob, manifest := u.file(".ollama/models/blobs/sha256-"+hash), u.file(".ollama/models/manifests/registry.ollama.ai/library/own/latest")
			testkit.NoError(t, os.MkdirAll(filepath.Dir(blob), 0o777), os.MkdirAll(filepath.Dir(manifest), 0o777))
			writeFile(t, blob, weights)
			writeFile(t, manifest, jsonLines(t, object{
				"layers": []object{{"mediaType": "application/vnd.ollama.image.model", "digest": "sha256:" + hash, "size": len(weights)}},
			}))
			_, stderr := u.run(exitBadInput, "1 + 1", on("ollama:own", "score --label A")...)
			testkit.Contains(t, stderr, "Ollama's own layout")
			testkit.Contains(t, stderr, "hf:OWNER/REPO:QUANT")
			if _, stderr = u.run(exitBadInput, "1 + 1", on(blob, "score --label A")...); strings.Contains(stderr, "Ollama's") {
				t.Errorf("a path is blamed on Ollama: %s", stderr)
			}
		})
	}
}

func TestAGuessedPreTokenizerIsWarnedOfAtEveryStart(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	writeFile(t, u.file("old.gguf"), strings.Replace(readFile(t, tinyModel(t)), "tokenizer.ggml.pre", "tokenizer.ggml.xxx", 1))
	for range 2 {
		_, stderr := u.run(0, "1 + 1", on(u.file("old.gguf"), "score --label A")...)
		testkit.Contains(t, stderr, "warning: "+u.file("old.gguf")+": the GGUF names no pre-tokenizer")
	}
}
