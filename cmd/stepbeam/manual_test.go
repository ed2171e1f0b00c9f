package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
)

func TestTheManualIsShort(t *testing.T) {
	pages, err := filepath.Glob("../../docs/*.md")
	testkit.NoError(t, err)
	words := 0
	for _, page := range pages {
		words += len(strings.Fields(strings.NewReplacer("|-", "", "|", " ").Replace(readFile(t, page))))
	}
	if len(pages) != 12 || words > 20_000 {
		t.Errorf("the manual has %d pages and %d words, and should have 12 and at most 20,000", len(pages), words)
	}
}

func TestEveryLinkInTheDocsLeadsSomewhere(t *testing.T) {
	top, _ := filepath.Glob("../../*.md")
	below, _ := filepath.Glob("../../*/*.md")
	link, notInAnchor := regexp.MustCompile(`\]\(([^):#]*)#?([^):]*)\)`), regexp.MustCompile(`[^\w -]`)
	for _, page := range append(top, below...) {
		for _, found := range link.FindAllStringSubmatch(readFile(t, page), -1) {
			target, anchor := page, found[2]
			if found[1] != "" {
				target = filepath.Join(filepath.Dir(page), found[1])
			}
			_, err := os.Stat(target)
			leads := err == nil && anchor == ""
			if err == nil && anchor != "" {
				for line := range strings.Lines(readFile(t, target)) {
					title := strings.TrimSpace(notInAnchor.ReplaceAllString(strings.ToLower(line), ""))
					leads = leads || line[0] == '#' && strings.ReplaceAll(title, " ", "-") == anchor
				}
			}
			if !leads {
				t.Errorf("%s links to %s#%s, which is not there", page, found[1], anchor)
			}
		}
	}
}
