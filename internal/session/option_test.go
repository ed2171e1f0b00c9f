package session

import (
	"testing"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

func TestEveryOptionHasAFieldOfItsOwnAndTakesWhatItPrints(t *testing.T) {
	o, fields := Defaults(), map[any]string{}
	for _, option := range AllOptions() {
		if other, taken := fields[option.Field(&o)]; taken || option.Help == "" || option.Group == "" {
			t.Errorf("%s lacks its help or group, or has the field of %q", option.Name, other)
		}
		fields[option.Field(&o)] = option.Name
		testkit.NoError(t, o.Set(option.Name, o.Get(option.Name)))
	}
	testkit.Equal(t, len(o.AllGiven()), len(AllOptions()))
	o.given = nil
	testkit.Equal(t, o, Defaults())
}

func TestACopyOfOptionsIsItsOwn(t *testing.T) {
	a := Defaults()
	a.Insist("seed", "beams", "limit")
	b, c := a, a
	testkit.NoError(t, b.Set("top-k", "3"), c.Set("chat", "true"))
	testkit.Equal(t, []bool{a.Given("top-k"), b.Given("top-k"), b.Given("chat"), c.Given("chat")}, []bool{false, true, false, true})
}

func TestARefusalBlamesItsOption(t *testing.T) {
	for name, value := range map[string]string{
		"beams": "0", "scorer": "x", "think": "x", "snapshots": "-1", "parallel": "999", "repeats": "0", "embedder": "x",
		"kv-type": "x", "kernels": "x", "context": "-1", "threads": "-1",
	} {
		o := Defaults()
		testkit.NoError(t, o.Set(name, value))
		err := o.Check()
		testkit.Equal(t, []any{badinput.Blamed(err), badinput.Is(err)}, []any{name, true})
	}
}

func TestEveryMethodsOwnScorerCanBeNamed(t *testing.T) {
	for _, m := range search.Methods() {
		if own := m.Traits().Scorer; own != nil && ownScorer(m).Scorer == nil {
			t.Errorf("%s has the scorer %T, which needs an entry in scorers.go", m, own)
		}
	}
}
