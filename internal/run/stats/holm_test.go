package stats

import "testing"

// The values are multipletests(p, method="holm"), from statsmodels 0.15.0.
func TestHolm(t *testing.T) {
	near(t, 1e-12, Holm([]float64{0.01, 0.04, 0.03, 0.005, 0.6, 0.04}), 0.05, 0.12, 0.12, 0.03, 0.6, 0.12)
	near(t, 0, Holm([]float64{0.9, 0.8}), 1, 1)
}
