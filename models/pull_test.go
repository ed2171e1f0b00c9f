package models_test

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/models"
)

func TestPullChoosesAGGUF(t *testing.T) {
	f16, q4 := tinyGGUF(t, "f16"), tinyGGUF(t, "q4_0")
	h := newHub(t, map[string][]byte{
		"Tiny-F16.gguf": f16, "Tiny-BF16.gguf": q4, "mmproj-Tiny-F16.gguf": q4, "imatrix.gguf": q4,
		"tiny.Q4_K.gguf": q4, "tiny.Q4_K_M.gguf": f16,
		"a/tiny-q5_0.gguf": f16, "b/tiny-q5_0.gguf": q4,
		"Q8_0/tiny-Q8_0-00001-of-00002.gguf": q4, "Q8_0/tiny-Q8_0-00002-of-00002.gguf": q4,
	})
	s := h.store(t)
	for quant, file := range map[string]string{"f16": "Tiny-F16.gguf", "Q4_K": "tiny.Q4_K.gguf", "b/tiny-q5_0.gguf": "b/tiny-q5_0.gguf"} {
		if m := pull(t, s, "hf:o/r:"+quant); m.SHA256 != sum(h.files[file]) {
			t.Errorf("%s is not %s", quant, file)
		}
		h.expect(t, file)
	}
	const all = `["Q8_0" "BF16" "F16" "a/tiny-q5_0.gguf" "b/tiny-q5_0.gguf" "Q4_K" "Q4_K_M"]`
	for name, want := range map[string]string{
		"hf:o/r":      all,
		"hf:o/r:q2_k": all,
		"hf:o/r:q5_0": `["a/tiny-q5_0.gguf" "b/tiny-q5_0.gguf"]`,
	} {
		_, err := s.Pull(t.Context(), name)
		if wantError(t, err, want); !badinput.Is(err) {
			t.Errorf("%s is not bad input", name)
		}
	}
	h.expect(t)
}

func TestPullPassesOverDraftModels(t *testing.T) {
	f16, q4 := tinyGGUF(t, "f16"), tinyGGUF(t, "q4_0")
	h := newHub(t, map[string][]byte{
		"mtp-/Tiny-MTP-F16.gguf": f16, "mtp-Tiny-F16.gguf": q4, "Tiny-eagle3-F16.gguf": q4, "dflash-Tiny-F16.gguf": q4, "dspark-Tiny-Q4_0.gguf": q4,
	})
	s := h.store(t)
	for _, name := range []string{"hf:o/r", "hf:o/r:f16"} {
		pull(t, s, name)
		h.expect(t, "mtp-/Tiny-MTP-F16.gguf")
	}
	_, err := s.Pull(t.Context(), "hf:o/r:q4_0")
	wantError(t, err, `it has ["F16"]`)
}

func TestPullFindsATagAnywhereInAPath(t *testing.T) {
	data := tinyGGUF(t, "f16")
	h := newHub(t, map[string][]byte{
		"Tiny-UD-Q4_K_XL.gguf": data, "Tiny-Q4_K_XL.gguf": data, "Tiny-UD-IQ2_M-v2.gguf": data,
		"Tiny-Q8_0.gguf": data, "Tiny-Q8_0-to-Q5_0.gguf": data, "Tiny-BF16.gguf": data,
	})
	s := h.store(t)
	for tag, file := range map[string]string{"UD-Q4_K_XL": "Tiny-UD-Q4_K_XL.gguf", "ud-iq2_m": "Tiny-UD-IQ2_M-v2.gguf", "Q8_0": "Tiny-Q8_0.gguf"} {
		pull(t, s, "hf:o/r:"+tag)
		h.expect(t, file)
	}
	for tag, want := range map[string]string{"UD": "could be several", "UD-Q4_K": "has no GGUF", "F16": "has no GGUF", "U.-Q4_K_XL": "has no GGUF", "\xff": "has no GGUF"} {
		_, err := s.Pull(t.Context(), "hf:o/r:"+tag)
		wantError(t, err, want)
	}
}

func TestPullConvertsAndKeepsOnlyTheGGUF(t *testing.T) {
	h := newHub(t, checkpointFiles(t))
	s := h.store(t)
	for name, quant := range map[string]string{"hf:o/r": "q8_0", "llama-2-13b": "q4_0", "llama-2-13b-chat:F16": "f16"} {
		m := pull(t, s, name)
		h.expect(t, shards...)
		if m.SHA256 != sum(tinyGGUF(t, quant)) {
			t.Errorf("%s is not the checkpoint at %s", name, quant)
		}
		if pull(t, s, name) != m || pull(t, s, m.Name) != m || h.expect(t) != 0 {
			t.Errorf("%s, once stored, is not found without the Hub", name)
		}
	}
	if left, _ := filepath.Glob(filepath.Join(s.Dir(), "downloads", "*", "*")); len(left) > 0 {
		t.Errorf("%q is left", left)
	}
}

func TestPullRefusesBeforeFetchingWeights(t *testing.T) {
	files := checkpointFiles(t)
	files["config.json"] = []byte(`{"model_type": "gemma"}`)
	h := newHub(t, files)
	_, err := h.store(t).Pull(t.Context(), "hf:o/r")
	wantError(t, err, "gemma", "bring a GGUF")
	_, err = h.store(t).Pull(t.Context(), "hf:o/r:q4_k_m")
	wantError(t, err, "q4_k_m", "bring a GGUF")
	h.expect(t)
}

func TestPullHoldsShortNamesToTheirPins(t *testing.T) {
	files := checkpointFiles(t)
	files["config.json"] = bytes.Repeat([]byte(" "), 861)
	_, err := newHub(t, files).store(t).Pull(t.Context(), "smollm2-135m")
	wantError(t, err, "config.json", "not 8eb740e8")
}

func TestPullDiscardsAWrongHash(t *testing.T) {
	h := ggufHub(t)
	s := h.store(t)
	h.serveWith(func(w http.ResponseWriter, _ *http.Request) {
		w.Write(make([]byte, 1<<20)) //nolint:errcheck // the client stops at the stated size
	})
	_, err := s.Pull(t.Context(), "hf:o/r")
	wantError(t, err, "hash", sum(h.files["tiny.gguf"]))
	h.serveWith(nil)
	pull(t, s, "hf:o/r")
	h.expect(t, "tiny.gguf", "tiny.gguf")
}

func TestPullRefusesAnImpostor(t *testing.T) {
	s := newHub(t, map[string][]byte{"tiny.gguf": []byte("<html>Sign in</html>")}).store(t)
	_, err := s.Pull(t.Context(), "hf:o/r")
	wantError(t, err, "HTML page")
	if list, err := s.List(); len(list) > 0 || err != nil {
		t.Errorf("the store lists %v, %v", list, err)
	}
}

func TestPullOfAGatedModel(t *testing.T) {
	h := newHub(t, checkpointFiles(t))
	h.gate = "secret"
	withToken := func(token string) *models.Store {
		return open(t, models.Options{Dir: t.TempDir(), Endpoint: h.url + "/", Token: token})
	}
	_, err := withToken("").Pull(t.Context(), "llama-2-13b")
	wantError(t, err, "meta-llama/Llama-2-13b-hf is gated", "set HF_TOKEN", "`hf auth login`")
	_, err = withToken("wrong").Pull(t.Context(), "llama-2-13b")
	wantError(t, err, "check that HF_TOKEN is valid", "`hf auth login`")
	pull(t, withToken("secret"), "llama-2-13b")
}

func TestPullExplainsTheHubsAnswer(t *testing.T) {
	for _, c := range []struct {
		status     int
		body, want string
	}{
		{http.StatusUnauthorized, "", "check the name; if it is private or gated, set HF_TOKEN"},
		{http.StatusNotFound, "", "not found"},
		{http.StatusTooManyRequests, "", "try again later"},
		{http.StatusOK, "<html>", "did not answer with a list"},
		{http.StatusOK, `[{"type": "file", "path": "pytorch_model.bin"}]`, "neither a GGUF model nor safetensors"},
		{http.StatusOK, `[{"type": "file", "path": "a.gguf", "lfs": {"oid": "****"}}]`, "states no hash"},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "0")
			http.Error(w, c.body, c.status)
		}))
		t.Cleanup(server.Close)
		_, err := open(t, models.Options{Dir: t.TempDir(), Endpoint: server.URL}).Pull(t.Context(), "hf:o/r")
		wantError(t, err, c.want)
	}
}

func TestOfflineOpensNoConnection(t *testing.T) {
	h := ggufHub(t)
	online := h.store(t)
	stored := pull(t, online, "hf:o/r")
	h.expect(t, "tiny.gguf")
	for _, variable := range []string{"STEPBEAM_OFFLINE", "HF_HUB_OFFLINE"} {
		t.Run(variable, func(t *testing.T) {
			t.Setenv("STEPBEAM_HOME", online.Dir())
			t.Setenv("HF_ENDPOINT", h.url)
			t.Setenv("HF_HUB_CACHE", t.TempDir())
			t.Setenv(variable, "1")
			s := open(t, models.OptionsFromEnv())
			for _, name := range []string{"smollm2-135m", "hf:o/other"} {
				_, err := s.Pull(t.Context(), name)
				wantError(t, err, variable)
			}
			if pull(t, s, "hf:o/r") != stored || h.expect(t) != 0 {
				t.Error("the stored model does not open without the Hub")
			}
		})
	}
}
