package engine

import "math"

const (
	// A logit this far under the highest adds less than 1e-13 to a sum that is at least 1.
	negligible = 30
	// Between two entries of this table, three terms of exp's series are right to 3e-9.
	decaySteps = 64
)

// decay[i] is exp(-i/decaySteps).
var decay = func() (table [negligible * decaySteps]float64) {
	for i := range table {
		table[i] = math.Exp(-float64(i) / decaySteps)
	}
	return table
}()

// logSumExp returns the highest logit, and the log of the softmax's denominator. That is not
// finite if a logit is NaN or +Inf, or if all are -Inf. It visits the whole vocabulary for
// every row that is read, where math.Exp and slices.Max would show in a profile.
func logSumExp(logits []float32) (float32, float64) {
	highest := float32(math.Inf(-1))
	for _, logit := range logits {
		if logit > highest {
			highest = logit
		}
	}
	sum := 0.0
	for _, logit := range logits {
		steps := float64(highest-logit) * decaySteps
		if steps < negligible*decaySteps {
			whole := int(steps)
			x := (steps - float64(whole)) * (1.0 / decaySteps)
			sum += decay[whole] * (1 - x*(1-x*(1.0/2-x*(1.0/6))))
		} else if math.IsNaN(steps) {
			return highest, steps
		}
	}
	return highest, float64(highest) + math.Log(sum)
}
