package roscoe

// Means are the scores of some chains, each averaged over the chains that have it.
type Means struct {
	Chains        int `json:"chains"`
	Scored        int `json:"scored"`         // those with a step
	WithReference int `json:"with_reference"` // those of Scored behind MissingStep
	Scores
}

// Average returns the means of the chains' scores.
func Average(all []Scores) Means {
	average := func(score func(Scores) *float64) (*float64, int) {
		var values []float64
		for _, s := range all {
			if value := score(s); value != nil {
				values = append(values, *value)
			}
		}
		if values == nil {
			return nil, 0
		}
		return new(mean(values)), len(values)
	}
	m := Means{Chains: len(all)}
	m.Faithfulness, m.Scored = average(func(s Scores) *float64 { return s.Faithfulness })
	m.StepInformativeness, _ = average(func(s Scores) *float64 { return s.StepInformativeness })
	m.ChainInformativeness, _ = average(func(s Scores) *float64 { return s.ChainInformativeness })
	m.MissingStep, m.WithReference = average(func(s Scores) *float64 { return s.MissingStep })
	return m
}
