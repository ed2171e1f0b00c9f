package main

import (
	"regexp"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
)

func TestTheDocsAskForThePythonThatMakeDemands(t *testing.T) {
	least := regexp.MustCompile(`version_info < \((\d+), (\d+)\)`).FindStringSubmatch(readFile(t, "../../third_party/check-prerequisites.sh"))
	for _, page := range []string{"README.md", "docs/start.md"} {
		testkit.Contains(t, readFile(t, "../../"+page), "Python "+least[1]+"."+least[2])
	}
}
