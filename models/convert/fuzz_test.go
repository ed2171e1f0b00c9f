package convert_test

import (
	"encoding/binary"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
	"github.com/stepbeam/stepbeam/models/convert"
	"github.com/stepbeam/stepbeam/models/internal/checkpoint"
)

// FuzzSafetensors replaces one file of a sound checkpoint. Of a shard it
// replaces either all, or only the header, whose length it then puts right.
func FuzzSafetensors(f *testing.F) {
	dir, out := testmodel.ByteCheckpoint(f), filepath.Join(f.TempDir(), "model.gguf")
	names := []string{firstShard, firstShard, "config.json", "model.safetensors.index.json", "tokenizer.json", "tokenizer_config.json"}
	sound := map[string][]byte{"tokenizer_config.json": []byte(`{"add_bos_token":true,"bos_token":{"content":"<s>"},"eos_token":"</s>","chat_template":"{{ x }}"}`)}
	for i, name := range names[1:] {
		if data, err := os.ReadFile(filepath.Join(dir, name)); err == nil {
			sound[name] = data
		}
		if name != firstShard {
			f.Add(uint8(i+1), sound[name], uint8(0), uint8(0))
		}
	}
	withLength := func(header []byte) []byte {
		return append(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header...)
	}
	dataStart := 8 + binary.LittleEndian.Uint64(sound[firstShard])
	small, _ := json.Marshal(map[string]any{"w": map[string]any{"dtype": "F32", "shape": []int{2, 1}, "data_offsets": []int{0, 8}}})
	f.Add(uint8(0), sound[firstShard][8:dataStart], uint8(0), uint8(0))
	f.Add(uint8(0), small, uint8(0), uint8(0))
	f.Add(uint8(0), []byte(`{"w":{"dtype":"BF16","shape":[-2,-1],"data_offsets":[0,4]}}`), uint8(0), uint8(0))
	f.Add(uint8(1), append(withLength(small), "12345678"...), uint8(0), uint8(0))

	f.Fuzz(func(t *testing.T, which uint8, data []byte, place, odd uint8) {
		testkit.LimitAllocation(t, 256<<20+1024*len(data)) // the largest vocab_size takes 100 MB
		at := int(which) % len(names)
		if data = testkit.WithOddValue(data, int(place), odd); at == 0 {
			data = slices.Concat(withLength(data), sound[firstShard][dataStart:])
		}
		put := func(data []byte) {
			if err := os.WriteFile(filepath.Join(dir, names[at]), data, 0o666); err != nil {
				t.Fatal(err)
			}
		}
		put(data)
		defer put(sound[names[at]])

		if strings.Contains(names[at], "safetensors") {
			weights, err := checkpoint.OpenWeights(dir)
			if testkit.Refused(t, err) {
				return
			}
			defer weights.Close()
			for name, tensor := range weights.Tensors {
				checkLiesInItsFile(t, name, tensor)
			}
		}
		if !testkit.Refused(t, convert.Convert(t.Context(), dir, out, convert.Options{})) {
			if err := llamacpp.CheckGGUF(out); err != nil {
				t.Fatalf("the checkpoint converted to a GGUF that is refused: %v", err)
			}
		}
	})
}

func checkLiesInItsFile(t *testing.T, name string, tensor checkpoint.Tensor) {
	if len(tensor.Shape) == 0 || slices.Min(tensor.Shape) == 0 {
		return
	}
	rows := 1
	for _, length := range tensor.Shape[:len(tensor.Shape)-1] {
		rows *= length
	}
	if slices.Min(tensor.Shape) < 0 {
		t.Fatalf("%q has the shape %v", name, tensor.Shape)
	} else if err := tensor.ReadTensorRow(make([]byte, tensor.TensorRowSize()), rows-1); err != nil {
		t.Fatalf("the last row of %q: %v", name, err)
	}
}
