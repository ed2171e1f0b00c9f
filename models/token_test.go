package models_test

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/models"
)

func TestTheTokenIsFoundAsTheHubsClientFindsIt(t *testing.T) {
	home := t.TempDir()
	for _, file := range []string{".cache/huggingface/token", "xdg/huggingface/token", "hf/token", "elsewhere"} {
		write(t, filepath.Join(home, file), []byte(" in "+file+"\r\n"))
	}
	steps := []struct{ variable, value, want string }{ // each outranks those before it
		{"HOME", home, "in .cache/huggingface/token"},
		{"XDG_CACHE_HOME", home + "/xdg", "in xdg/huggingface/token"},
		{"HF_HOME", "~/hf", "in hf/token"},
		{"HF_TOKEN_PATH", "$HOME/absent", ""},
		{"HF_TOKEN_PATH", "$HOME/elsewhere", "in elsewhere"},
		{"HUGGING_FACE_HUB_TOKEN", "older", "older"},
		{"HF_TOKEN", "newer\n", "newer"},
		{"HF_HUB_DISABLE_IMPLICIT_TOKEN", "1", ""},
	}
	for _, step := range steps {
		t.Setenv(step.variable, "")
	}
	testkit.Equal(t, models.OptionsFromEnv().Token, "")
	for _, step := range steps {
		t.Setenv(step.variable, step.value)
		testkit.Equal(t, models.OptionsFromEnv().Token, step.want)
	}
}

func TestAnExpiredLoginStillOpensAPublicRepository(t *testing.T) {
	h := ggufHub(t)
	strict := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		http.Redirect(w, r, h.url+r.URL.RequestURI(), http.StatusFound)
	}))
	t.Cleanup(strict.Close)
	pull(t, open(t, models.Options{Dir: t.TempDir(), Endpoint: strict.URL, Token: "expired"}), "hf:o/r")
	h.expect(t, "tiny.gguf")
}
