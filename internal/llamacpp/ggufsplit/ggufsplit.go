// Package ggufsplit names the parts of a split GGUF: STEM-00001-of-00003.gguf and
// so on, in one folder. llama.cpp is given the first, and finds the others by its
// name as written, so a link to a part must never be resolved.
package ggufsplit

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var partName = regexp.MustCompile(`(?s)^(.+)-(\d{5})-of-(\d{5})\.gguf$`)

// Paths returns the paths of a model in count parts. A model in one is STEM.gguf.
func Paths(stem string, count int) []string {
	if count <= 1 {
		return []string{stem + ".gguf"}
	}
	paths := make([]string, count)
	for i := range paths {
		paths[i] = part(stem, i+1, count)
	}
	return paths
}

// Parts returns, in order, all the files of the model that path belongs to.
func Parts(path string) []string {
	if stem, count := parse(path); count > 1 {
		return Paths(stem, count)
	}
	return []string{path}
}

// First returns the first of [Parts].
func First(path string) string {
	if stem, count := parse(path); count > 1 {
		return part(stem, 1, count)
	}
	return path
}

// Stem returns what [Paths] would be given for the model that path belongs to.
func Stem(path string) string {
	if stem, count := parse(path); count > 1 {
		return stem
	}
	return strings.TrimSuffix(path, ".gguf")
}

func part(stem string, number, count int) string {
	return fmt.Sprintf("%s-%05d-of-%05d.gguf", stem, number, count)
}

// parse returns a count of 0 unless path is named like a part.
func parse(path string) (stem string, count int) {
	match := partName.FindStringSubmatch(path)
	if match == nil {
		return "", 0
	}
	number, _ := strconv.Atoi(match[2]) // both are five digits
	count, _ = strconv.Atoi(match[3])
	if number < 1 || number > count {
		return "", 0
	}
	return match[1], count
}
