package backend

import (
	"math"
	"slices"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// This file checks the fields of a request to a model, so that the local
// engine and a server's client refuse the same requests in the same words.

// ErrEmptyPrompt is the error of a prompt that has no tokens.
var ErrEmptyPrompt = badinput.Errorf("the prompt is empty")

// CheckPreamble checks a preamble's length against the number of its prompt's parts.
func CheckPreamble(length, parts int) error {
	if length < 0 || length > parts {
		return badinput.Errorf("the prompt's preamble is %d parts, of %d", length, parts)
	}
	return nil
}

// CheckSampling checks how tokens are to be drawn, and how many.
func CheckSampling(temperature float64, topK int, topP float64, maxTokens int) error {
	if temperature >= 0 && !math.IsInf(temperature, 1) && topK >= 0 && topP >= 0 && topP <= 1 && maxTokens >= 1 { // false for NaN
		return nil
	}
	return badinput.Errorf("sampling needs a finite temperature and a top-k of 0 or more, a top-p from 0 to 1, and at least 1 token, not %v, %d, %v and %d",
		temperature, topK, topP, maxTokens)
}

// CheckLabels checks the labels to score.
func CheckLabels(labels []string) error {
	if slices.Contains(labels, "") {
		return badinput.Errorf("a label is empty")
	}
	return nil
}
