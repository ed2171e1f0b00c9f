package bench

import (
	"fmt"
	"testing"

	"github.com/stepbeam/stepbeam/search"
)

func TestOverlappingQuestionsHaveThreeSlotsForEachBeam(t *testing.T) {
	settings := search.DefaultSettings()
	most := 0
	for _, peer := range (LlamaServer{KVType: "f16", Context: 4096, Settings: settings}).Candidates(4) {
		var slots int
		if _, err := fmt.Sscanf(peer.Flags, "-np %d", &slots); err != nil {
			t.Fatal(err)
		}
		if most = max(most, peer.Parallel); peer.Parallel > 1 && slots < 3*settings.Beams*peer.Parallel {
			t.Errorf("%v has too few slots", peer)
		}
	}
	if most < 2 {
		t.Error("no setting overlaps questions")
	}
}
