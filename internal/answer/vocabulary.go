package answer

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A vocabulary finds phrases in any case, and gives what they mean. Unlike a regular
// expression's \b, it knows where words end in every script. The zero value is empty.
type vocabulary[T any] struct {
	next     map[rune]*vocabulary[T]
	meanings []T // of the phrase that ends here, in the order added
}

// phrases is a vocabulary whose phrases all mean the same.
type phrases = vocabulary[struct{}]

func (v *vocabulary[T]) add(meaning T, list ...string) {
	for _, phrase := range list {
		node := v
		for _, r := range plainSpaces(phrase) {
			r = caseless(r)
			if node.next == nil {
				node.next = map[rune]*vocabulary[T]{}
			}
			if node.next[r] == nil {
				node.next[r] = &vocabulary[T]{}
			}
			node = node.next[r]
		}
		node.meanings = append(node.meanings, meaning)
	}
}

// greekAccents are left off capitals.
var greekAccents = map[rune]rune{'ά': 'α', 'έ': 'ε', 'ή': 'η', 'ί': 'ι', 'ό': 'ο', 'ύ': 'υ', 'ώ': 'ω'}

// caseless goes by way of the capital, which Turkish ı shares with i, and Greek ς with σ.
func caseless(r rune) rune {
	r = unicode.ToLower(unicode.ToUpper(r))
	switch {
	case r < utf8.RuneSelf:
	case r == '’':
		return '\''
	case greekAccents[r] != 0:
		return greekAccents[r]
	}
	return r
}

// cut returns the meanings of the longest phrase that s starts with, and what follows it.
// If there is none, it returns nil and s.
func (v *vocabulary[T]) cut(s string) (meanings []T, rest string) {
	rest = s
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		if v, s = v.next[caseless(r)], s[size:]; v == nil {
			break
		}
		if v.meanings != nil && endsWord(r, firstRune(s)) {
			meanings, rest = v.meanings, s
		}
	}
	return meanings, rest
}

func (v *vocabulary[T]) opens(s string) bool {
	meanings, _ := v.cut(s)
	return meanings != nil
}

func (v *vocabulary[T]) closes(s string) (ends bool) {
	for at := range v.all(s) {
		ends = at.end == len(s)
	}
	return ends
}

// A span is the place of something in a text.
type span struct{ start, end int }

// all yields each phrase in s that starts a word, and its meanings.
func (v *vocabulary[T]) all(s string) iter.Seq2[span, []T] {
	return func(yield func(span, []T) bool) {
		if v.next == nil {
			return
		}
		end := 0
		for i, r := range s {
			if i < end || v.next[caseless(r)] == nil || oneWord(lastRune(s[:i]), r) {
				continue
			}
			if meanings, rest := v.cut(s[i:]); meanings != nil {
				if end = len(s) - len(rest); !yield(span{i, end}, meanings) {
					return
				}
			}
		}
	}
}

// replace returns s with what change makes of each phrase and its first meaning.
func (v *vocabulary[T]) replace(s string, change func(phrase string, meaning T) string) string {
	var b strings.Builder
	end := 0
	for at, meanings := range v.all(s) {
		b.WriteString(s[end:at.start])
		b.WriteString(change(s[at.start:at.end], meanings[0]))
		end = at.end
	}
	if end == 0 {
		return s
	}
	return b.String() + s[end:]
}
