package judging

import (
	"math"

	"github.com/stepbeam/stepbeam/internal/run/stats"
)

const bins = 5

// A Calibration says how near a score is to the share of right chains among those that have it.
type Calibration struct {
	Error float64   `json:"error"` // the mean distance between the two, over the chains' bins
	Bins  [bins]Bin `json:"bins"`  // of one width, from 0 to 1
}

// A Bin holds the chains with scores from its own lower bound up to the next bin's.
type Bin struct {
	Chains    int      `json:"chains"`
	Right     int      `json:"right"`
	MeanScore *float64 `json:"mean_score"`
}

func calibrate(chains []stats.Scored) *Calibration {
	if len(chains) == 0 {
		return nil
	}
	var c Calibration
	var sums [bins]float64
	for _, chain := range chains {
		i := max(0, min(bins-1, int(chain.Score*bins)))
		sums[i] += chain.Score
		if c.Bins[i].Chains++; chain.Right {
			c.Bins[i].Right++
		}
	}
	for i, bin := range c.Bins {
		if bin.Chains > 0 {
			c.Bins[i].MeanScore = new(sums[i] / float64(bin.Chains))
			c.Error += math.Abs(sums[i]-float64(bin.Right)) / float64(len(chains))
		}
	}
	return &c
}
