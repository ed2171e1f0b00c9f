package checkpoint

import (
	"regexp"
	"slices"
	"strings"
)

var bytePiece = regexp.MustCompile(`^<0x[0-9A-F]{2}>$`)

// loadPieces reads a SentencePiece model from the tokenizer.json that was made of it.
func (v *Vocab) loadPieces(t *tokenizerJSON) error {
	v.Model, v.PreTokenizer, v.AddBOS = "llama", "default", true
	if addsBOS, stated := t.PostProcessor.addsBOS(); stated {
		v.AddBOS = addsBOS
	}
	var known bool
	if v.AddSpacePrefix, known = t.marksSpaces(); !known {
		return Unsupported("a %s with byte fallback that does more to its text than mark the spaces", tokenizerFile)
	}
	ids, err := t.bpeVocab()
	if err != nil {
		return err
	}
	bytes := 0
	for text, id := range ids {
		kind := int32(normalToken)
		if text == t.Model.Unknown {
			kind = unknownToken
		} else if bytePiece.MatchString(text) {
			kind, bytes = byteToken, bytes+1
		}
		if err := v.set(id, text, kind); err != nil {
			return err
		}
	}
	if bytes != 256 {
		return Unsupported("a %s whose byte fallback lacks some bytes", tokenizerFile)
	}
	v.scoreByMerges(ids, t.Model.Merges)
	return v.checkMerges(ids, t)
}

// marksSpaces recognises the two ways in which transformers writes spaces as ▁, and tells whether a text gains one at its start.
func (t *tokenizerJSON) marksSpaces() (prefix, known bool) {
	if split := t.PreTokenizer; t.Normalizer == nil {
		return split.PrependScheme != "never", split.Type == "Metaspace" && split.Splits != nil && !*split.Splits
	}
	steps := t.Normalizer.steps()
	if prefix = len(steps) == 2 && steps[0].Type == "Prepend" && steps[0].Prepend == "▁"; prefix {
		steps = steps[1:]
	}
	return prefix, t.PreTokenizer.Type == "" && len(steps) == 1 && steps[0].Pattern.String == " " && steps[0].Content == "▁"
}

// scoreByMerges gives back the scores that the merges were sorted by, since llama.cpp goes by those.
func (v *Vocab) scoreByMerges(ids map[string]int, merges []merge) {
	// Llama-2's runs of spaces share the lowest score, so that the leftmost pair is merged first.
	ranked := len(merges)
	for ranked > 0 && strings.Trim(string(merges[ranked-1]), "▁ ") == "" {
		ranked--
	}
	v.Scores = make([]float32, len(v.Tokens))
	for rank, m := range slices.Backward(merges) {
		if id, ok := ids[strings.Replace(string(m), " ", "", 1)]; ok {
			v.Scores[id] = -float32(min(rank, ranked))
		}
	}
}

// checkMerges refuses merges that did not come from scores: llama.cpp joins any two tokens that spell a third.
func (v *Vocab) checkMerges(ids map[string]int, t *tokenizerJSON) error {
	listed, added := map[merge]bool{}, map[int]bool{}
	for _, m := range t.Model.Merges {
		listed[m] = true
	}
	for _, token := range t.AddedTokens {
		added[token.ID] = true
	}
	isToken := func(text string) bool { id, ok := ids[text]; return ok && !added[id] }
	for id, text := range v.Tokens {
		if v.Kinds[id] != normalToken || added[id] {
			continue
		}
		if len(text) > maxPieceBytes {
			return Unsupported("a tokenizer whose token %d has over %d bytes", id, maxPieceBytes)
		}
		for cut := range text {
			if left, right := text[:cut], text[cut:]; isToken(left) && isToken(right) && !listed[merge(left+" "+right)] {
				return Unsupported("a %s that was not made of a SentencePiece model: it never merges %q and %q", tokenizerFile, left, right)
			}
		}
	}
	return nil
}

// maxPieceBytes is SentencePiece's own limit of 512 characters, which bounds the work of checking a token.
const maxPieceBytes = 4 * 512
