// Package ollama finds GGUFs in Ollama's store. It never writes there, and never
// talks to Ollama.
//
//	manifests-v2/HOST/NAMESPACE/MODEL/TAG    a model's manifest, which lists its layers
//	manifests/HOST/NAMESPACE/MODEL/TAG       the same from older versions, and second in rank
//	blobs/sha256-HASH                        a layer, or a manifest that another refers to
package ollama

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// serviceDir is the store of the service that Ollama's installer sets up on Linux.
const serviceDir = "/usr/share/ollama/.ollama/models"

// DirsFromEnv returns the stores to search, in order.
func DirsFromEnv() []string {
	if dir := strings.Trim(strings.TrimSpace(os.Getenv("OLLAMA_MODELS")), `"'`); dir != "" { // Ollama trims it so
		return []string{dir}
	}
	if home, err := os.UserHomeDir(); err == nil {
		return []string{filepath.Join(home, ".ollama", "models"), serviceDir}
	}
	return []string{serviceDir}
}

// A Blob is a file of weights.
type Blob struct{ Path, SHA256 string }

// Find returns the GGUF of the model with the given [ShortName], or its parts in order,
// and the name as Ollama spells it. It takes the first of dirs that has the name, in any case.
func Find(name string, dirs []string) (spelled string, _ []Blob, _ error) {
	var searched []string
	for _, dir := range dirs {
		if dir == "" {
			continue
		}
		manifests := manifestsIn(dir)
		names := slices.Sorted(maps.Keys(manifests))
		for _, spelling := range append([]string{name}, names...) {
			if path, ok := manifests[spelling]; ok && strings.EqualFold(spelling, name) {
				blobs, err := weights(dir, path)
				if err != nil {
					return "", nil, badinput.Errorf("ollama:%s: %w", name, err)
				}
				return spelling, blobs, nil
			}
		}
		searched = append(searched, describe(dir, names))
	}
	if len(searched) == 0 {
		searched = []string{"no store is known"}
	}
	return "", nil, badinput.Errorf("Ollama has no model %s (%s); run `ollama pull %[1]s`, or set OLLAMA_MODELS to the folder that has it", name, strings.Join(searched, "; "))
}

// manifestsIn returns the path of each model's manifest, by name.
func manifestsIn(dir string) map[string]string {
	manifests := map[string]string{}
	for _, root := range []string{filepath.Join(dir, "manifests"), filepath.Join(dir, "manifests-v2")} {
		paths, _ := fs.Glob(os.DirFS(root), "*/*/*/*") // it fails only for a bad pattern
		for _, path := range paths {
			name, notAName := nameOf(path)
			if _, dangling := os.Stat(filepath.Join(root, path)); notAName == nil && !errors.Is(dangling, fs.ErrNotExist) {
				manifests[name] = filepath.Join(root, path)
			}
		}
	}
	return manifests
}

func describe(dir string, names []string) string {
	switch _, err := os.ReadDir(dir); {
	case len(names) > 0:
		return dir + " has " + strings.Join(names, ", ")
	case errors.Is(err, fs.ErrNotExist):
		return dir + " does not exist"
	case errors.Is(err, fs.ErrPermission):
		return dir + " may not be read by this user, who may need to join the group ollama"
	case err != nil:
		return fmt.Sprint(err)
	default:
		return dir + " has no models"
	}
}

var namePattern = regexp.MustCompile(`^(?:(?:(?:https?://)?(\w[\w.:-]*)/)?(\w[\w-]*)/)?(\w[\w.-]*)(?::(\w[\w.-]*))?$`)

// ShortName turns [[HOST/]NAMESPACE/]MODEL[:TAG] into the form that `ollama list`
// prints: with its tag, and without a default host or namespace.
func ShortName(name string) (string, error) {
	match := namePattern.FindStringSubmatch(name)
	if match == nil {
		return "", badinput.Errorf("%q is not of the form ollama:[[HOST/]NAMESPACE/]NAME[:TAG]", "ollama:"+name)
	}
	host, namespace, model, tag := match[1], match[2], match[3], cmp.Or(match[4], "latest")
	switch {
	case host != "" && !strings.EqualFold(host, "registry.ollama.ai") && !strings.EqualFold(host, "ollama.com"):
		model = host + "/" + namespace + "/" + model
	case namespace != "" && !strings.EqualFold(namespace, "library"):
		model = namespace + "/" + model
	}
	return model + ":" + tag, nil
}

// nameOf returns the short name for a manifest at HOST/NAMESPACE/MODEL/TAG.
func nameOf(path string) (string, error) {
	slash := strings.LastIndexByte(path, '/')
	return ShortName(strings.ReplaceAll(path[:slash], "%3A", ":") + ":" + path[slash+1:])
}
