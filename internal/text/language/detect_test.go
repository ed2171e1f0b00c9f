package language

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/stepbeam/stepbeam/internal/testkit"
)

var allTexts = flag.Bool("all-texts", false, "measure accuracy on every text of the benchmarks, not every tenth")

func TestLanguage(t *testing.T) {
	for _, c := range []struct{ name, want, text string }{
		{"English", "en", "She has 16 - 3 = 13 eggs left.\nShe sells them at the market, so the answer is **26**."},
		{"German with LaTeX", "de", `Zuerst berechnen wir die Anzahl der Eier: $\frac{16}{2} \times 3$. Dann ziehen wir die verkauften ab.`},
		{"French with Markdown", "fr", "### Étape 1\n- Il reste **13** œufs dans le panier.\n- Elle les vend au marché, donc la réponse est 26."},
		{"Spanish", "es", "Primero calculamos los huevos que quedan: 16 - 3 = 13. Por lo tanto, la respuesta es 13 y no hay más."},
		{"Haitian", "ht", "Li te gen 16 ze epi li te manje 3 ladan yo. Kounye a li gen 13 ze pou l vann nan mache a."},
		{"Russian", "ru", "Сначала найдём, сколько яиц осталось: 16 - 3 = 13. Следовательно, правильный ответ равен 13."},
		{"Greek", "el", "Μένουν 16 - 3 = 13 αυγά, άρα η απάντηση είναι 13."},
		{"Arabic", "ar", "نحسب أولا عدد البيض المتبقي في السلة: 16 - 3 = 13. إذن الإجابة هي 13."},
		{"Bengali digits", "bn", "তার কাছে ১৬ - ৩ = ১৩টি ডিম বাকি আছে।"},
		{"Thai", "th", "เหลือไข่ 16 - 3 = 13 ฟอง ดังนั้นคำตอบคือ 13"},
		{"Chinese with Latin names", "zh", "Christopher比Alexandra多3个苹果，所以答案是13。"},
		{"Chinese with LaTeX", "zh", `答案是 \begin{aligned} \boxed{\frac{1}{2} \times \sqrt{4}} \end{aligned}`},
		{"Japanese of mostly kanji", "ja", "合計金額は18円、残高は2円。"},
		{"Korean with a Latin name", "ko", "Christopher의 사과는 13개입니다."},
		{"English that quotes Chinese", "en", "The word 苹果 means apple, and she has three of them, so the answer is 3."},

		{"Swahili", "", "Kwanza tunahesabu mayai yaliyobaki: 16 - 3 = 13. Kwa hivyo jibu ni mayai 13."},
		{"Quechua", "", "Payqa chunka suqtayuq runtuyuqmi karqan, kimsatataq mikhurqan."},
		{"Portuguese", "", "Primeiro calculamos os ovos que não foram vendidos. Então a resposta é o total de ovos."},
		{"empty", "", ""},
		{"arithmetic", "", "16 - 3 - 4 = 9\n9 * 2 = $18\n#### 18"},
		{"Bengali arithmetic", "", "১৬০০ - ৩০০ = ১৩০০"},
		{"formula", "", `\[ \boxed{\frac{x}{y} \times \left(a + b\right) \cdot \sqrt{z}} \]`},
		{"Greek variables", "", "α + β = π, γ + δ = θ, λ = 2 μ"},
		{"unit", "", "12 km + 3 km = 15 km"},
		{"invalid UTF-8", "", strings.Repeat("\xff\x00", 20)},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			for range 5 {
				if got := Detect(c.text); got != c.want {
					t.Fatalf("Language(%q) = %q, want %q", c.text, got, c.want)
				}
			}
		})
	}
}

func TestKnows(t *testing.T) {
	for code, want := range map[string]bool{"de": true, "zh": true, "ht": true, "sw": false, "qu": false, "ha": false, "": false} {
		if Detects(code) != want {
			t.Errorf("Knows(%q) = %v", code, !want)
		}
	}
}

// benchmarkTexts returns real texts by language. GSM8K's solutions, the only
// reasoning chains among them, are kept apart as "en/gsm8k".
func benchmarkTexts(t *testing.T) map[string][]string {
	texts := map[string][]string{}
	for _, source := range []struct {
		folder, pattern, row string
		fields               []string // of a JSON line; a line of TSV is taken whole
	}{
		{"mgsm", "mgsm_??.tsv", "", nil},
		{"xnli", "test-??.tsv", "", nil},
		{"xcopa", "??/test.??.jsonl", "", []string{"premise", "choice1", "choice2"}},
		{"pawsx", "ko.jsonl", "", []string{"sentence1", "sentence2"}},
		{"gsm8k", "test.jsonl", "en/gsm8k", []string{"answer"}},
	} {
		paths, err := filepath.Glob(filepath.Join(testkit.Shared(t, "benchmarks/"+source.folder), source.pattern))
		if err != nil || len(paths) == 0 {
			t.Fatalf("no %s in %s: %v", source.pattern, source.folder, err)
		}
		for _, path := range paths {
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			stem := strings.TrimSuffix(path, filepath.Ext(path))
			row := cmp.Or(source.row, stem[len(stem)-2:])
			for i, text := range slices.Collect(strings.Lines(string(data))) {
				if i%10 != 0 && !*allTexts {
					continue
				}
				if source.fields != nil {
					var parts []string
					for _, field := range gjson.GetMany(text, source.fields...) {
						parts = append(parts, field.String())
					}
					text = strings.Join(parts, " ")
				}
				texts[row] = append(texts[row], text)
			}
		}
	}
	return texts
}

type tally struct{ right, unknown, wrong int }

func (c tally) texts() int { return c.right + c.unknown + c.wrong }

func (c tally) percent(n int) float64 { return 100 * float64(n) / float64(c.texts()) }

func (c tally) String() string {
	return fmt.Sprintf("%6d %6.1f %8.1f %6.1f", c.texts(), c.percent(c.right), c.percent(c.unknown), c.percent(c.wrong))
}

func TestAccuracy(t *testing.T) {
	texts := benchmarkTexts(t)
	var total tally
	t.Logf("%-9s %6s %6s %8s %6s", "language", "texts", "right%", "unknown%", "wrong%")
	for _, row := range slices.Sorted(maps.Keys(texts)) {
		want := row[:2]
		var c tally
		for _, text := range texts[row] {
			switch Detect(text) {
			case want:
				c.right++
			case "":
				c.unknown++
			default:
				c.wrong++
			}
		}
		t.Logf("%-9s %v", row, c)
		if c.percent(c.wrong) > 5 || Detects(want) && c.percent(c.right) < 50 {
			t.Errorf("%s: of %d texts, %d are right and %d wrong", row, c.texts(), c.right, c.wrong)
		}
		if Detects(want) {
			total = tally{total.right + c.right, total.unknown + c.unknown, total.wrong + c.wrong}
		}
	}
	t.Logf("%-9s %v", "all known", total)
	if total.percent(total.right) < 88 || total.percent(total.wrong) > 0.5 {
		t.Errorf("of %d texts in known languages, %d are right and %d wrong", total.texts(), total.right, total.wrong)
	}
}
