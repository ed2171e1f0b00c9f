package llamacpp

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
)

// FuzzGGUF covers what is read of a header before a model is loaded.
func FuzzGGUF(f *testing.F) {
	path := filepath.Join(f.TempDir(), "model.gguf")
	for _, architecture := range []string{"llama", "mamba"} {
		f.Add(seedGGUF(f, path, Metadata{
			"general.architecture": architecture, "general.alignment": uint32(32), templateKey: "{{ x }}", tokensKey: []string{"a", "bc"}, bosKey: uint32(1),
			architecture + ".block_count": uint32(2), architecture + ".embedding_length": uint32(32), architecture + ".attention.head_count": uint32(2),
			architecture + ".nextn_predict_layers": uint32(1), architecture + ".ssm.state_size": uint32(4), architecture + ".ssm.inner_size": uint32(4),
		}))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		testkit.LimitAllocation(t, 16<<20+64*len(data))
		unsound := testkit.Refused(t, checkGGUFBytes(t, path, data))
		_, shapeErr := ReadShape(path)
		_, _, _, templateErr := ReadChatTemplate(path)
		_, tokenizerErr := TokenizerWarnings(path)
		for _, err := range []error{shapeErr, templateErr, tokenizerErr} {
			if !testkit.Refused(t, err) && unsound {
				t.Error("an unsound file was read")
			}
		}
	})
}

func seedGGUF(f *testing.F, path string, metadata Metadata) []byte {
	check := func(err error) {
		if err != nil {
			f.Fatal(err)
		}
	}
	file, err := os.Create(path)
	check(err)
	defer file.Close()
	w, err := NewGGUFWriter(file, metadata, []TensorInfo{{"token_embd.weight", Q8_0, 1, 32}, {"blk.1.attn_k.weight", F32, 1, 8}})
	check(err)
	check(w.WriteTensorRows(1, 0, make([]float32, 8)))
	_, err = ReadShape(path)
	check(err)
	data, err := os.ReadFile(path)
	check(err)
	return data
}
