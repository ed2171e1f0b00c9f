package server

import (
	"net/http"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

func TestTheBeamTemperatureFollowsARequestsPick(t *testing.T) {
	for _, c := range []struct {
		pick        search.Pick
		temperature float64
		fixed       bool
		fields      string
		want        float64
	}{
		{search.Vote, 0.2, false, `"pick": "best"`, 0},
		{search.Vote, 0.2, false, `"pick": "best", "beam_temperature": 0.3`, 0.3},
		{search.Vote, 0.7, false, `"pick": "weighted"`, 0.7},
		{search.Vote, 0.7, true, `"pick": "best"`, 0.7},
		{search.Best, 0, false, `"pick": "vote"`, 0.2},
		{search.Best, 0, true, `"pick": "vote"`, 0},
	} {
		o := testOptions()
		o.OpenSettings.Pick, o.OpenSettings.BeamTemperature, o.FixedBeamTemperature = c.pick, c.temperature, c.fixed
		r, err := o.parse(textAPI, []byte(`{`+lead+`, `+c.fields+`}`))
		if testkit.NoError(t, err); r.settings.BeamTemperature != c.want {
			t.Errorf("%+v: got %v", c, r.settings.BeamTemperature)
		}
	}
}

func TestAFieldThatTheMethodCannotHonourIsNotPassedOver(t *testing.T) {
	r := newRig(t, nil, "Hi.")
	testkit.Contains(t, r.expect(http.StatusBadRequest, chatPath, `{`+hello+`, "method": "self-consistency", "pick": "best"}`),
		`"param":"pick","code":"unsupported_parameter"`)
	for fields, want := range map[string][]string{
		`"method": "greedy", "samples": 3`: {"samples has no effect on the method greedy"},
		`"temperature": 0, "beams": 2`:     {"beams has no effect on the method greedy"},
		`"temperature": 0, "seed": 1`:      nil,
	} {
		testkit.Equal(t, r.complete(chatPath, hello+", "+fields).Choices[0].Search.Warnings, want)
	}
}
