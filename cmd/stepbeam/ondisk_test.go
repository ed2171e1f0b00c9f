package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
)

func TestAModelScoresAlikeWhereverItLies(t *testing.T) {
	t.Parallel()
	u, whole := newUser(t), tinyModel(t)
	put := func(name, text string) string {
		testkit.NoError(t, os.MkdirAll(filepath.Dir(u.file(name)), 0o777))
		writeFile(t, u.file(name), text)
		return u.file(name)
	}
	hash := func(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

	const repo = ".cache/huggingface/hub/models--o--r/"
	put(repo+"refs/main", "c0ffee")
	snapshot := u.file(repo + "snapshots/c0ffee/F16")
	testkit.NoError(t, os.MkdirAll(snapshot, 0o777))
	parts := testmodel.Split(t, whole, u.file("tiny"), 3)
	for _, part := range parts {
		data := readFile(t, part)
		testkit.NoError(t, os.Symlink(put(repo+"blobs/"+hash(data), data), filepath.Join(snapshot, filepath.Base(part))))
	}
	weights := readFile(t, whole)
	blob := put(".ollama/models/blobs/sha256-"+hash(weights), weights)
	put(".ollama/models/manifests/registry.ollama.ai/library/tiny/latest", jsonLines(t, object{
		"layers": []object{{"mediaType": "application/vnd.ollama.image.model", "digest": "sha256:" + hash(weights), "size": len(weights)}},
	}))

	const score = "score --label A --label B --json"
	want, _ := u.run(0, "1 + 1", on(whole, score)...)
	for _, name := range []string{"ollama:tiny", "hf:o/r:f16", parts[1]} {
		got, _ := u.run(0, "1 + 1", on(name, score)...)
		testkit.Equal(t, got, want)
	}
	stdout, _ := u.run(0, "", "models", "verify")
	testkit.Equal(t, stdout, "hf:o/r:f16\tok\nollama:tiny:latest\tok\n")
	stdout, _ = u.run(0, "", "models", "path", "ollama:tiny")
	testkit.Equal(t, stdout, blob+"\n")

	testkit.NoError(t, os.Remove(parts[2]))
	_, stderr := u.run(2, "1 + 1", on(parts[0], score)...)
	testkit.Contains(t, stderr, parts[2]+" does not exist")
}
