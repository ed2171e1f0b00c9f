package search

import "github.com/stepbeam/stepbeam/engine"

// Cost is what solving took. "The paper's tokens" are GeneratedTokens + JudgeTokens.
type Cost struct {
	GeneratedTokens int     `json:"generated_tokens"` // every sampled token, those of duplicate rollouts too
	JudgeTokens     int     `json:"judge_tokens"`     // the judge's input beyond its examples, for each verdict asked for
	ComputedTokens  int     `json:"computed_tokens"`  // rows that the models evaluated
	ReusedTokens    int     `json:"reused_tokens"`    // rows that were cached, or shared with another rollout
	Seconds         float64 `json:"seconds"`          // wall time

	// ChargedTokens are the rows that the problem would need alone, after its examples, with a roomy
	// cache that forks anywhere. Unlike ComputedTokens, they do not depend on what else ran.
	ChargedTokens int `json:"charged_tokens,omitzero"`

	// These are paid once for many problems. They are part of the figures above,
	// and given apart so that a comparison need not depend on what ran first.
	PreambleTokens  int     `json:"preamble_tokens"` // computed rows of few-shot examples
	PreambleSeconds float64 `json:"preamble_seconds"`
	LoadSeconds     float64 `json:"load_seconds"` // for whoever loads the model to fill in
}

// Add adds every field of other to c.
func (c *Cost) Add(other Cost) {
	c.GeneratedTokens += other.GeneratedTokens
	c.JudgeTokens += other.JudgeTokens
	c.ComputedTokens += other.ComputedTokens
	c.ReusedTokens += other.ReusedTokens
	c.ChargedTokens += other.ChargedTokens
	c.Seconds += other.Seconds
	c.PreambleTokens += other.PreambleTokens
	c.PreambleSeconds += other.PreambleSeconds
	c.LoadSeconds += other.LoadSeconds
}

func (c *Cost) addUsage(usage engine.Usage) {
	c.Add(Cost{
		GeneratedTokens: usage.Generated,
		ComputedTokens:  usage.Computed,
		ReusedTokens:    usage.Reused,
		PreambleTokens:  usage.PreambleComputed,
		PreambleSeconds: usage.PreambleTime.Seconds(),
	})
}
