package roscoe

import (
	"context"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
)

// plane gives the texts unit vectors in two dimensions, and each only once.
type plane map[string][]float32

func (p plane) Embed(_ context.Context, texts []string) (vectors [][]float32, cut int, err error) {
	for _, text := range texts {
		if p[text] == nil {
			return nil, 0, fmt.Errorf("%q is unexpected or repeated", text)
		}
		vectors = append(vectors, p[text])
		delete(p, text)
	}
	return vectors, 1, nil
}

func near(t *testing.T, got Scores, want ...float64) {
	t.Helper()
	for i, score := range []*float64{got.Faithfulness, got.StepInformativeness, got.ChainInformativeness, got.MissingStep} {
		switch {
		case score == nil && i < len(want):
			t.Errorf("score %d is missing", i)
		case score != nil && (i >= len(want) || math.Abs(*score-want[i]) > 1e-6):
			t.Errorf("score %d is %v; want %v", i, *score, want)
		}
	}
}

// The similarities, (1 + cos)/2, are:
//
//	        Ask?  Give.  right  other
//	a       0.8   0.9    0.9    0.2
//	b       1     0.5    0.5    0
//	c       0.1   0.2    0.2    0.9
//
// Faithfulness is the mean of the rows' best in the first two columns, (0.9 + 1 + 0.2)/3 = 0.7.
// The best of those columns are 1 and 0.9, so step informativeness is (0.7 + 0.95)/2 = 0.825.
// The wholes have the cosine 0.28, so chain informativeness is 0.64. With "b" as the
// only step, the reference's are aligned by 0.5 and 0, and with all three by 0.9 each.
func TestScoresWorkedOutByHand(t *testing.T) {
	const question, chain = "Give. Ask?", "a\n\n  b \r\nc"
	embedder := plane{
		"Ask?": {1, 0}, "Give.": {0, 1}, question: {1, 0},
		"a": {0.6, 0.8}, "b": {1, 0}, "c": {-0.8, -0.6}, chain: {0.28, 0.96},
		"right": {0, 1}, "other": {-1, 0},
	}
	scores, work, err := Score(t.Context(), embedder, []Case{
		{question, chain + "\n", "right\nother"},
		{question, "b", "right\nother"},
		{question, "b", ""},
		{"Never embedded.", " \n\n", "nor this"},
	})
	if err != nil || work != (Work{Texts: 9, Cut: 1}) {
		t.Fatalf("got %+v, %v", work, err)
	}
	near(t, scores[0], 0.7, 0.825, 0.64, 0.9)
	near(t, scores[1], 1, 0.875, 1, 0)
	near(t, scores[2], 1, 0.875, 1)
	near(t, scores[3])

	means := Average(scores)
	near(t, means.Scores, 0.9, 2.575/3, 0.88, 0.45)
	if means.Chains != 4 || means.Scored != 3 || means.WithReference != 2 {
		t.Errorf("got %+v", means)
	}
	near(t, Average(nil).Scores)
}

func TestSentences(t *testing.T) {
	for text, want := range map[string][]string{
		"Mr. Li pays $2.50 for tea, i.e. too much.  Why? ": {"Mr. Li pays $2.50 for tea, i.e. too much.", "Why?"},
		"He holds an ATM. Is he a Dr.":                     {"He holds an ATM.", "Is he a Dr."},
		"Premise: it rains\n---\nIs it wet":                {"Premise: it rains", "Is it wet"},
		"Son 1.200 panes. ¿Cuántos quedan?":                {"Son 1.200 panes.", "¿Cuántos quedan?"},
		"Было 5 груш. Сколько осталось?":                   {"Было 5 груш.", "Сколько осталось?"},
		"他有3个梨。还剩几个？":                                      {"他有3个梨。", "还剩几个？"},
		"তার ৫টি আম আছে। কয়টি বাকি?":                      {"তার ৫টি আম আছে।", "কয়টি বাকি?"},
		"هل معه خبز؟ نعم.":                                 {"هل معه خبز؟", "نعم."},
		"เด็ก ๆ มีขนม 5 ชิ้น เหลือกี่ชิ้น":                 {"เด็ก ๆ มีขนม 5 ชิ้น", "เหลือกี่ชิ้น"},
		"?!\xff": {"?!\xff"},
		" \n":    nil,
	} {
		if got := sentences(text); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// The same questions should have about as many sentences in every language.
func TestMGSMSentences(t *testing.T) {
	for lang := range strings.FieldsSeq("bn de en es fr ja ru sw te th zh") {
		data, err := os.ReadFile(testkit.Shared(t, "benchmarks/mgsm/mgsm_"+lang+".tsv"))
		if err != nil {
			t.Fatal(err)
		}
		count, least, most := 0, 841, 870
		if lang == "th" {
			least, most = 1225, 1225
		}
		for line := range strings.Lines(string(data)) {
			question, _, _ := strings.Cut(line, "\t")
			count += len(sentences(question))
		}
		if t.Log(lang, count); count < least || count > most {
			t.Errorf("%s has %d sentences, want %d to %d", lang, count, least, most)
		}
	}
}
