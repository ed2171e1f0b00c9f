package records

import (
	"slices"
	"testing"
)

func TestScanTabbedRemovesQuotesOnlyFromAQuotedFile(t *testing.T) {
	for text, want := range map[string][]string{
		"a\tb\n\"\"\"x\"\" y\"\t\"z\"\r\n": {`"x" y`, "z"},
		"a\tb\n\"x\" y\t\"z\"\n":           {`"x" y`, `"z"`},
		"a\tb\n\"x\ty\"\n":                 {`"x`, `y"`},
		"\"x\ty\n\nz\"\t\"\n":              {`"x`, "y", `z"`, `"`},
		"title\nb\t\ta\ny\t\tx\n":          {"x", "y"},
		"a,b\n\"x, y\",z\n":                {"x, y", "z"},
		"x\ty\nz\n":                        {"x", "y", "q, line 2: expected 2 cells with tabs between them (a, b), and found 1"},
	} {
		var got []string
		for r, err := range ScanTabbed("q", []byte(text), "a", "a", "b") {
			if err != nil {
				got = append(got, err.Error())
				break
			}
			a, _ := r.Text("a")
			b, _ := r.Text("b")
			got = append(got, a, b)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%.40q: got %q, want %q", text, got, want)
		}
	}
}
