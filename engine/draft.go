package engine

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A Draft assembles a [Rollout] from tokens, which may begin or end within a character.
// It serves an [Engine] and package engine/remote, so that the two heal and cut alike.
type Draft struct {
	Rollout
	Stop      StopRule // may be nil
	Healing   string   // the end of the prompt that was taken back, and that draws have yet to repeat
	Draws     int
	DrawLimit int
	// Spare is how many draws that only repeat the prompt the model has room for. Each raises DrawLimit.
	Spare int

	partial string // the first bytes of a character, held back until the rest have come
}

// Write adds a piece, less the bytes that only repeat the end of the prompt.
func (d *Draft) Write(piece Piece) {
	repeated := min(len(piece.Text), len(d.Healing))
	d.Healing = d.Healing[repeated:]
	if repeated > 0 && repeated == len(piece.Text) {
		if d.Spare > 0 {
			d.Spare, d.DrawLimit = d.Spare-1, d.DrawLimit+1
		}
		return
	}
	piece.Offset = len(d.Text) - repeated
	d.Pieces = append(d.Pieces, piece)
	bytes := d.partial + piece.Text[repeated:]
	whole := cutText(bytes, len(bytes))
	d.partial = bytes[len(whole):]
	d.Text += strings.ToValidUTF8(whole, "\uFFFD")
}

// Count records the draws that the last piece took, and ends the rollout if it is time.
func (d *Draft) Count(draws int) {
	d.Draws += draws
	if d.Stop != nil {
		if cut, stop := d.Stop(d.Text); stop {
			d.Text, d.End = cutText(d.Text, cut), Stopped
			return
		}
	}
	if d.Draws >= d.DrawLimit {
		d.End = CutOff
	}
}

// Over reports whether the rollout has ended.
func (d *Draft) Over() bool { return d.End != "" }

// Result returns the rollout with only the pieces that overlap its text.
func (d *Draft) Result() Rollout {
	result := d.Rollout
	result.Pieces = slices.DeleteFunc(slices.Clone(d.Pieces), func(p Piece) bool { return max(0, p.Offset) >= len(d.Text) })
	return result
}

// cutText returns at most the first n bytes of text, less a last character that lacks some of its own.
func cutText(text string, n int) string {
	text = text[:max(0, min(n, len(text)))]
	for i := max(0, len(text)-utf8.UTFMax+1); i < len(text); i++ {
		if !utf8.FullRuneInString(text[i:]) {
			return text[:i]
		}
	}
	return text
}
