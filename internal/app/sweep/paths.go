package sweep

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"
)

// placeholder is the word for a flag's value in its help, such as FILE. Going by it spares a list of flags.
func placeholder(flag *pflag.Flag) string {
	if strings.HasSuffix(flag.Name, "model") {
		return "MODEL"
	}
	word, _ := pflag.UnquoteUsage(flag)
	return word
}

// isPath reports whether a value names a file. A task or a model may also be a name, and a server's model always is.
func (f file) isPath(flag Flag) bool {
	if flag.Name == TaskKey {
		return strings.ContainsAny(flag.Value, "./")
	}
	known := f.keys.Lookup(flag.Name)
	if known == nil || flag.Value == "" || f.served && flag.Name == "model" {
		return false
	}
	if placeholder(known) == "MODEL" {
		isName := strings.HasPrefix(flag.Value, "hf:") || strings.HasPrefix(flag.Value, "ollama:")
		return !isName && (strings.Contains(flag.Value, "/") || strings.EqualFold(filepath.Ext(flag.Value), ".gguf"))
	}
	return placeholder(known) == "FILE"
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
