package sweep

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/stepbeam/stepbeam/internal/session"
)

// isPath reports whether a value names a file. A task or a model may also be a name, and a server's model always is.
func (f file) isPath(flag Flag) bool {
	if flag.Name == TaskKey {
		return strings.ContainsAny(flag.Value, "./")
	}
	option, _ := session.Lookup(flag.Name)
	if flag.Value == "" || f.served && flag.Name == "model" {
		return false
	} else if option.Kind == session.ModelName {
		isName := strings.HasPrefix(flag.Value, "hf:") || strings.HasPrefix(flag.Value, "ollama:")
		return !isName && (strings.Contains(flag.Value, "/") || strings.EqualFold(filepath.Ext(flag.Value), ".gguf"))
	}
	return option.Kind == session.Path
}

// resolve reads a path from the file's folder, and expands ~ as a shell would have.
// The result is absolute, so that it cannot be taken for a name.
func (f file) resolve(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		return filepath.Join(home, path[2:])
	}
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(f.folder, path)
}
