package remote

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/backend"
)

// A rollout assembles an [engine.Rollout] from draws.
type rollout struct {
	engine.Rollout
	stop      engine.StopRule
	random    *rand.Rand
	healing   string // the end of the prompt that was taken back, and that draws have yet to repeat
	joiner    backend.Joiner
	draws     int
	drawLimit int
}

// newRollouts returns a rollout for each seed, and the distinct ones among
// them. Seeds that must give the same text share one.
func newRollouts(request engine.SampleRequest, healing string, drawLimit int) (bySeed, distinct []*rollout) {
	made := map[uint64]*rollout{}
	for _, seed := range request.Seeds {
		if request.Sampling.Temperature == 0 {
			seed = 0
		}
		if made[seed] == nil {
			made[seed] = &rollout{stop: request.Stop, random: rand.New(rand.NewPCG(seed, ^seed)), healing: healing, drawLimit: drawLimit}
			distinct = append(distinct, made[seed])
		}
		bySeed = append(bySeed, made[seed])
	}
	return bySeed, distinct
}

// nextSeed fits every server's integer, and is never the -1 that asks for a random seed.
func (r *rollout) nextSeed() int32 { return r.random.Int32() }

func (r *rollout) over() bool { return r.End != "" }

// add takes a piece that the server needed so many draws for, and ends the rollout if it is time.
func (r *rollout) add(piece engine.Piece, draws int) {
	r.draws += draws
	repeated := min(len(piece.Text), len(r.healing))
	r.healing = r.healing[repeated:]
	if repeated < len(piece.Text) {
		piece.Offset = len(r.Text) - repeated
		r.Pieces = append(r.Pieces, piece)
		r.Text += r.joiner.Next(piece.Text[repeated:])
	}
	if r.stop != nil {
		if cut, stop := r.stop(r.Text); stop {
			r.Text, r.End = backend.CutText(r.Text, cut), engine.Stopped
			return
		}
	}
	if r.draws >= r.drawLimit {
		r.End = engine.CutOff
	}
}

func (r *rollout) result() engine.Rollout {
	result := r.Rollout
	result.Pieces = slices.DeleteFunc(slices.Clone(r.Pieces), func(p engine.Piece) bool { return max(0, p.Offset) >= len(r.Text) })
	return result
}

// agrees reports whether a token can come next where healing must be repeated first.
func agrees(token, healing string) bool {
	return token != "" && (strings.HasPrefix(token, healing) || strings.HasPrefix(healing, token))
}
