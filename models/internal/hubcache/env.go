package hubcache

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/stepbeam/stepbeam/models/internal/smallfile"
)

// DirFromEnv returns the cache's folder as huggingface_hub finds it, or "" for a user without a home.
func DirFromEnv() string {
	return expand(cmp.Or(os.Getenv("HF_HUB_CACHE"), os.Getenv("HUGGINGFACE_HUB_CACHE"), inHubHome("hub")))
}

// TokenFromEnv returns the token that huggingface_hub would find, or "". Its last resort
// is the file that `hf auth login` writes.
func TokenFromEnv() string {
	if token := cmp.Or(cleanToken(os.Getenv("HF_TOKEN")), cleanToken(os.Getenv("HUGGING_FACE_HUB_TOKEN"))); token != "" {
		return token
	}
	saved, _ := smallfile.Read(expand(cmp.Or(os.Getenv("HF_TOKEN_PATH"), inHubHome("token")))) // most users have none
	return cleanToken(string(saved))
}

func cleanToken(token string) string {
	return strings.TrimSpace(strings.NewReplacer("\r", "", "\n", "").Replace(token))
}

func inHubHome(name string) string {
	return under(cmp.Or(os.Getenv("HF_HOME"), under(os.Getenv("XDG_CACHE_HOME"), "huggingface"), "~/.cache/huggingface"), name)
}

func expand(path string) string {
	if rest, inHome := strings.CutPrefix(path+"/", "~/"); inHome {
		home, _ := os.UserHomeDir()
		path = under(home, rest)
	}
	return os.Expand(path, func(variable string) string { return cmp.Or(os.Getenv(variable), "$"+variable) })
}

func under(dir, rest string) string {
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, rest)
}
