package bench

import (
	"fmt"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

func TestTheBestKnownSettingComesFirst(t *testing.T) {
	server := LlamaServer{KVType: "f16", Context: 4096, Solver: search.Solver{Settings: search.DefaultSettings()}}
	testkit.Equal(t, server.Candidates(4)[0].String(), "1 × llama-server -np 6 -c 12288 -fa off --no-cache-idle-slots --cache-ram 0, with 1 in flight")
	server.Settings.Method = search.Greedy
	testkit.Contains(t, server.Candidates(8)[0].String(), "-np 12 ")
}

func TestOverlappingQuestionsHaveThreeSlotsForEachBeam(t *testing.T) {
	settings := search.DefaultSettings()
	most := 0
	for _, peer := range (LlamaServer{KVType: "f16", Context: 4096, Solver: search.Solver{Settings: settings}}).Candidates(4) {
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
