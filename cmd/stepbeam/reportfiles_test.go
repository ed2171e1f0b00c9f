package main

import (
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
)

func TestPlotsReplaceOnlyEarlierPlots(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	writeFile(t, u.file("mine.yaml"), shortTask)
	writeFile(t, u.file("q.csv"), "question,answer\n1 + 1?,2\n")
	writeFile(t, u.file("other.csv"), "question,answer\n2 + 2?,4\n")
	u.run(0, "", on(tinyModel(t), "eval mine.yaml --data q.csv --method direct --max-tokens 2 --out runs/a")...)
	u.run(0, "", on(tinyModel(t), "eval mine.yaml --data other.csv --method direct --max-tokens 2 --out runs/b")...)
	exists := func(name string) bool { _, err := os.Stat(u.file(name)); return err == nil }

	u.run(0, "", "report", "runs", "--plots", "plots")
	writeFile(t, u.file("plots/kept.png"), readFile(t, u.file("plots/accuracy-against-cost-1.png")))
	for range 2 {
		u.run(0, "", "report", "runs/a", "--plots", "plots")
	}
	testkit.Equal(t, []bool{exists("plots/accuracy-against-cost-1.png"), exists("plots/accuracy-against-cost-2.svg"), exists("plots/kept.png")}, []bool{false, false, true})

	_, err := png.Decode(strings.NewReader(readFile(t, u.file("plots/kept.png"))))
	testkit.NoError(t, err)

	const plot = "plots/accuracy-against-cost.svg"
	for _, own := range []string{"<svg/>", " " + readFile(t, u.file(plot))} {
		writeFile(t, u.file(plot), own)
		_, stderr := u.run(2, "", "report", "runs/a", "--plots", "plots", "--html", "page.html")
		testkit.Contains(t, stderr, "--plots would overwrite "+plot)
		testkit.Equal(t, []bool{readFile(t, u.file(plot)) == own, exists("page.html")}, []bool{true, false})
	}
}
