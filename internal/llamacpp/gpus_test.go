package llamacpp

import (
	"slices"
	"testing"
)

func TestGPUsAreChosenAsLlamaCppChooses(t *testing.T) {
	card, sameCard := GPU{backend: "CUDA", id: "0000:01:00.0"}, GPU{backend: "Vulkan", id: "0000:01:00.0"}
	nameless := GPU{backend: "Vulkan"}
	chip, sameChip := GPU{Integrated: true, backend: "CUDA"}, GPU{Integrated: true, backend: "Vulkan"}
	for name, c := range map[string]struct{ all, want []GPU }{
		"none":                        {nil, nil},
		"integrated beside discrete":  {[]GPU{chip, card}, []GPU{card}},
		"a card with two backends":    {[]GPU{card, sameCard}, []GPU{card}},
		"cards that have no id":       {[]GPU{nameless, card, nameless}, []GPU{nameless, card, nameless}},
		"integrated, by two backends": {[]GPU{chip, sameChip}, []GPU{chip}},
		"two integrated, by one":      {[]GPU{chip, chip}, []GPU{chip, chip}},
	} {
		if got := usedGPUs(c.all); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
