package verifier

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/stat"
)

// A contest is one question's right and wrong chains, by their features. It has some of each.
type contest struct{ right, wrong [][]float32 }

// fitRanking returns weights that rank each contest's right chains above its wrong ones. Only the
// differences within a question count, so nothing is learnt from how hard a question looks.
//
// It minimises the mean over the contests of the mean logistic loss of their pairs, plus l2/2 times the
// squared weights. Those are for features with a spread of 1 within questions, times a share for each.
func fitRanking(ctx context.Context, contests []contest, shares []float64, l2 float64) (Head, error) {
	x, scales := centred(contests, shares)
	rows, width := x.Dims()
	scores, slopes := mat.NewVecDense(rows, nil), mat.NewVecDense(rows, nil)
	loss := func(w []float64) float64 { // which leaves its slopes, by score
		scores.MulVec(x, mat.NewVecDense(width, w))
		return pairLoss(contests, scores.RawVector().Data, slopes.RawVector().Data) + l2/2*floats.Dot(w, w)
	}
	result, err := optimize.Minimize(optimize.Problem{
		Func: loss,
		Grad: func(gradient, w []float64) {
			loss(w)
			mat.NewVecDense(width, gradient).MulVec(x.T(), slopes)
			floats.AddScaled(gradient, l2, w)
		},
		Status: func() (optimize.Status, error) { return optimize.NotTerminated, ctx.Err() },
	}, make([]float64, width), &optimize.Settings{MajorIterations: 200, Converger: &optimize.FunctionConverge{Absolute: 1e-6, Iterations: 2}}, &optimize.LBFGS{})
	if result == nil || ctx.Err() != nil { // a line search that stalls has still come as far as it can
		return Head{}, err
	}
	head := Head{Weights: make([]float32, width)}
	for j, w := range result.X {
		head.Weights[j] = float32(w * scales[j])
	}
	return head, nil
}

// centred returns a row for each chain, less its question's mean and scaled, and the scale of each column.
func centred(contests []contest, shares []float64) (*mat.Dense, []float64) {
	rows, width := 0, len(shares)
	for _, c := range contests {
		rows += len(c.right) + len(c.wrong)
	}
	data := make([]float64, 0, rows*width)
	for _, c := range contests {
		first, mean := len(data), make([]float64, width)
		for _, chains := range [][][]float32{c.right, c.wrong} {
			for _, features := range chains {
				for j, value := range features[:width] {
					data, mean[j] = append(data, float64(value)), mean[j]+float64(value)/float64(len(c.right)+len(c.wrong))
				}
			}
		}
		for row := first; row < len(data); row += width {
			floats.Sub(data[row:row+width], mean)
		}
	}
	x, scales := mat.NewDense(rows, width, data), make([]float64, width)
	for i, value := range data {
		scales[i%width] += value * value / float64(rows)
	}
	for j, variance := range scales {
		if scales[j] = 0; variance > 1e-12 {
			scales[j] = math.Sqrt(shares[j] / variance)
		}
	}
	for row := 0; row < len(data); row += width {
		floats.Mul(data[row:row+width], scales)
	}
	return x, scales
}

// pairLoss takes scores in the order of [centred], and sets the loss's slope by each.
func pairLoss(contests []contest, scores, slopes []float64) (loss float64) {
	clear(slopes)
	first := 0
	for _, c := range contests {
		wrong, end := first+len(c.right), first+len(c.right)+len(c.wrong)
		share := 1 / float64(len(c.right)*len(c.wrong)*len(contests))
		for r := first; r < wrong; r++ {
			for w := wrong; w < end; w++ {
				behind := scores[w] - scores[r]
				loss += share * softplus(behind)
				slopes[w] += share * sigmoid(behind)
				slopes[r] -= share * sigmoid(behind)
			}
		}
		first = end
	}
	return loss
}

func softplus(z float64) float64 { return max(z, 0) + math.Log1p(math.Exp(-math.Abs(z))) }

// A calibration turns a ranking's scores into log-odds. Its slope is never negative, so the ranking stands.
type calibration struct{ slope, offset float64 }

// calibrate fits one by Platt's method, to scores of chains that the ranking did not see.
func calibrate(scores []float64, right []bool) calibration {
	mean, spread := stat.MeanStdDev(scores, nil)
	spread = max(spread, 1e-9)
	of := func(x []float64) calibration {
		slope := math.Exp(x[0]) / spread
		return calibration{slope, x[1] - slope*mean}
	}
	result, _ := optimize.Minimize(optimize.Problem{Func: func(x []float64) float64 {
		c, loss := of(x), x[0]*x[0]/2 // a weak prior, or chains that part cleanly would need an infinite slope
		for i, score := range scores {
			if z := c.slope*score + c.offset; right[i] {
				loss += softplus(-z)
			} else {
				loss += softplus(z)
			}
		}
		return loss
	}}, []float64{0, 0}, nil, &optimize.NelderMead{}) // which cannot fail on a finite loss
	return of(result.X)
}

func (c calibration) apply(h *Head) {
	for j := range h.Weights {
		h.Weights[j] *= float32(c.slope)
	}
	h.Bias = c.offset
}
