package remote

import (
	"math/rand/v2"
	"strings"

	"github.com/stepbeam/stepbeam/engine"
)

// A rollout is a draft with its own random stream.
type rollout struct {
	engine.Draft
	random *rand.Rand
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
			made[seed] = &rollout{engine.Draft{Stop: request.Stop, Healing: healing, DrawLimit: drawLimit}, rand.New(rand.NewPCG(seed, ^seed))}
			distinct = append(distinct, made[seed])
		}
		bySeed = append(bySeed, made[seed])
	}
	return bySeed, distinct
}

// nextSeed fits every server's integer, and is never the -1 that asks for a random seed.
func (r *rollout) nextSeed() int32 { return r.random.Int32() }

// add takes a piece that the server needed so many draws for, and ends the rollout if it is time.
func (r *rollout) add(piece engine.Piece, draws int) {
	if piece.Text != "" {
		r.Write(piece)
	}
	r.Count(draws)
}

// agrees reports whether a token can come next where healing must be repeated first.
func agrees(token, healing string) bool {
	return token != "" && (strings.HasPrefix(token, healing) || strings.HasPrefix(healing, token))
}
