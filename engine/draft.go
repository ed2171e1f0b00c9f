package backend

import (
	"strings"
	"unicode/utf8"
)

// This file builds valid text from tokens, which may begin or end within a character.

// A Joiner holds back the first bytes of a character until the rest have come.
type Joiner struct{ partial string }

// Next takes a token's bytes and returns the characters that they complete.
func (j *Joiner) Next(bytes string) string {
	bytes = j.partial + bytes
	whole := CutText(bytes, len(bytes))
	j.partial = bytes[len(whole):]
	return strings.ToValidUTF8(whole, "\uFFFD")
}

// CutText returns at most the first n bytes of text, less a last character that lacks some of its own.
func CutText(text string, n int) string {
	text = text[:max(0, min(n, len(text)))]
	for i := max(0, len(text)-utf8.UTFMax+1); i < len(text); i++ {
		if !utf8.FullRuneInString(text[i:]) {
			return text[:i]
		}
	}
	return text
}
