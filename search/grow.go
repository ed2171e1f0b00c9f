package search

import "slices"

// A growth is a vote that begins with the samples of an earlier, smaller one.
type growth struct {
	samples []Chain // in the order in which they were drawn, and rated if the method does that
	// What the samples' tokens are charged: in the earlier vote's waves, in this one's, and in the parts of those that were drawn anew.
	before, now, drawn Cost
}

// growFrom takes over a recording's samples and their readings.
func (a *attempt) growFrom(earlier Recording) (g growth) {
	for _, round := range earlier.Rounds {
		g.samples = append(g.samples, round.Candidates...)
		g.before.addWave(round.Candidates)
	}
	a.keepReadings(earlier)
	a.lastID, a.lastRated = len(g.samples), len(g.samples)
	return g
}

// wave returns the samples in a range, and draws only those that are new.
func (g *growth) wave(from, to int, draw func(from, to int) ([]Chain, error)) (_ []Chain, err error) {
	known := min(max(from, len(g.samples)), to)
	var drawn []Chain
	if known < to {
		drawn, err = draw(known, to)
	}
	chains := slices.Concat(g.samples[min(from, len(g.samples)):min(known, len(g.samples))], drawn)
	g.drawn.addWave(drawn)
	g.now.addWave(chains)
	return chains, err
}

// correction makes the two votes' charges add up to that of one that drew all its samples itself, and so shared more rows.
func (g *growth) correction() int {
	return g.now.ChargedTokens - g.before.ChargedTokens - g.drawn.ChargedTokens
}
