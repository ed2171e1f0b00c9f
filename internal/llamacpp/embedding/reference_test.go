package embedding_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
)

func TestEnglishAgreesWithSentenceTransformers(t *testing.T) {
	compare(t, "all-MiniLM-L6-v2", testmodel.MiniLM(t))
}

func TestManyScriptsAgreeWithSentenceTransformers(t *testing.T) {
	const name = "paraphrase-multilingual-MiniLM-L12-v2"
	compare(t, name, testmodel.Stored(t, name))
}

func TestMGSMQuestionsPastTheLimit(t *testing.T) {
	model, count := open(t, testmodel.Stored(t, "paraphrase-multilingual-MiniLM-L12-v2")), 0
	for lang := range strings.FieldsSeq("bn de en es fr ja ru sw te th zh") {
		for line := range strings.Lines(string(read(t, testkit.Shared(t, "benchmarks/mgsm/mgsm_"+lang+".tsv")))) {
			question, _, _ := strings.Cut(line, "\t")
			pieces, err := model.Tokenize(question)
			if testkit.NoError(t, err); len(pieces) > 1 {
				count++
			}
		}
	}
	if t.Log(count); count != 132 {
		t.Errorf("%d questions are cut, not 132", count)
	}
}

// compare checks a model against what testdata/reference.py wrote. Only the last text is past its limit.
func compare(t *testing.T, name, path string) {
	var all map[string][]string
	testkit.NoError(t, json.Unmarshal(read(t, "testdata/texts.json"), &all))
	texts, lines := all[name], slices.Collect(bytes.Lines(read(t, "testdata/"+name+".jsonl")))
	model := open(t, path)
	vectors, cut, err := model.Embed(t.Context(), texts)
	if testkit.NoError(t, err); cut != 1 || len(lines) != len(texts) {
		t.Fatalf("%d of %d texts were cut, and there are %d references", cut, len(texts), len(lines))
	}
	for i, text := range texts {
		var want struct {
			Tokens []int32
			Vector []byte
		}
		testkit.NoError(t, json.Unmarshal(lines[i], &want))
		pieces, err := model.Tokenize(text)
		if err != nil || !slices.Equal(pieces[0], want.Tokens) {
			t.Errorf("%.40q gives %v, %v; want %v", text, pieces[0], err, want.Tokens)
		}
		if len(pieces) > 1 {
			continue // sentence-transformers embeds only the first
		}
		var vector []float32
		for pair := range slices.Chunk(want.Vector, 2) {
			vector = append(vector, float32(int16(binary.LittleEndian.Uint16(pair))))
		}
		cosine := dot(vectors[i], vector) / math.Sqrt(dot(vector, vector))
		if t.Logf("%.6f %.30q", cosine, text); !(cosine >= 0.999 && cosine < 1.001) {
			t.Errorf("%.40q has the cosine %v", text, cosine)
		}
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	testkit.NoError(t, err)
	return data
}
