package checkpoint

import (
	"cmp"
	"math"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// Rope is a model's rotary embedding.
type Rope struct {
	Theta float32
	// Scaling is "linear", "yarn" or "". It stretches the OriginalLength by the Factor.
	Scaling        string
	Factor         float32
	OriginalLength int
	// Divisors, if not nil, slow each of a head's frequencies, which is how Llama 3.1 stretches its length.
	Divisors []float32
}

// ropeSettings are rope_parameters, or before transformers 5 rope_scaling.
type ropeSettings struct {
	Type           string  `json:"rope_type"`
	OldType        string  `json:"type"`
	Theta          float32 `json:"rope_theta"`
	Fraction       float64 `json:"partial_rotary_factor"`
	Factor         float64 `json:"factor"`
	OriginalLength int     `json:"original_max_position_embeddings"`

	Low  float64 `json:"low_freq_factor"`
	High float64 `json:"high_freq_factor"`

	Fast            float64 `json:"beta_fast"`
	Slow            float64 `json:"beta_slow"`
	AttentionFactor float64 `json:"attention_factor"`
	AllDimensions   float64 `json:"mscale_all_dim"`
	Truncate        *bool   `json:"truncate"`
}

// readRope sets the rotary embedding of a config whose sizes have been checked, and the length that it reaches.
func (c *Config) readRope(dir string) error {
	var file struct {
		Theta       float32       `json:"rope_theta"`
		Fraction    float64       `json:"partial_rotary_factor"`
		Interleaved bool          `json:"rope_interleaved"`
		Parameters  *ropeSettings `json:"rope_parameters"`
		Scaling     *ropeSettings `json:"rope_scaling"`
	}
	file.Theta = cmp.Or(c.Family.ropeTheta, 10000)
	if err := readJSON(dir, configFile, &file); err != nil {
		return err
	}
	// A model card may have its users add rope_scaling to a file that has rope_parameters.
	s := cmp.Or(file.Scaling, file.Parameters, &ropeSettings{})
	c.Rope.Theta = cmp.Or(s.Theta, cmp.Or(file.Parameters, s).Theta, file.Theta)
	kind := cmp.Or(s.Type, s.OldType, "default")
	switch {
	case file.Interleaved || cmp.Or(s.Fraction, file.Fraction, 1) != 1:
		return Unsupported("a model with interleaved or partial rotary embeddings")
	case c.Rope.Theta <= 0:
		return badinput.Errorf("%s: rope_theta must be positive", configFile)
	case kind == "default":
	case kind != "linear" && kind != "yarn" && (kind != "llama3" || !c.Family.takesDivisors):
		return Unsupported("a %s with rope_scaling of the type %.40q", c.Family.Architecture, kind)
	case s.Factor < 1 || s.Factor > 1024 || s.OriginalLength < 0 || s.OriginalLength > 1<<20:
		return badinput.Errorf("%s: rope_scaling needs a factor from 1 to 1024, and an original length of at most %d", configFile, 1<<20)
	case kind == "llama3":
		return c.Rope.slowLongWaves(*s, c.HeadSize)
	case kind == "linear":
		c.Rope.Scaling, c.Rope.Factor = kind, float32(s.Factor)
	case !s.isUsualYaRN():
		return Unsupported("a model whose rope_scaling tunes YaRN beyond its factor and length")
	default:
		c.Rope.Scaling, c.Rope.Factor, c.Rope.OriginalLength = kind, float32(s.Factor), cmp.Or(s.OriginalLength, c.ContextLength)
		c.ContextLength = max(c.ContextLength, min(maxContext, int(s.Factor*float64(c.Rope.OriginalLength))))
	}
	return nil
}

func (s ropeSettings) isUsualYaRN() bool {
	return cmp.Or(s.Fast, 32) == 32 && cmp.Or(s.Slow, 1) == 1 && s.AttentionFactor == 0 && s.AllDimensions == 0 && (s.Truncate == nil || *s.Truncate)
}

// slowLongWaves leaves alone the frequencies that turn at least High times within the original
// length, divides those that turn at most Low times by the factor, and blends those between.
func (r *Rope) slowLongWaves(s ropeSettings, headSize int) error {
	length, low, high := float64(cmp.Or(s.OriginalLength, 8192)), cmp.Or(s.Low, 1), cmp.Or(s.High, 4)
	if low < 0 || high <= low {
		return badinput.Errorf("%s: rope_scaling needs a positive low_freq_factor under its high_freq_factor", configFile)
	}
	for i := 0; i < headSize; i += 2 {
		turns := length / (2 * math.Pi * math.Pow(float64(r.Theta), float64(i)/float64(headSize)))
		kept := min(1, max(0, (turns-low)/(high-low)))
		r.Divisors = append(r.Divisors, float32(1/((1-kept)/s.Factor+kept)))
	}
	return nil
}
