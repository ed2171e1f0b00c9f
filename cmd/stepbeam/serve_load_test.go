package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
)

// A load is clients that each send one request after another.
type load struct {
	*served
	answered, left, failed atomic.Int64
}

// TestServeUnderLoad runs sixteen clients, half of which leave early, for as long as $STEPBEAM_LOAD says.
func TestServeUnderLoad(t *testing.T) {
	if os.Getenv("STEPBEAM_LOAD") == "" {
		t.Skip("set STEPBEAM_LOAD to a duration, such as 5m")
	}
	duration, err := time.ParseDuration(os.Getenv("STEPBEAM_LOAD"))
	testkit.NoError(t, err)
	l := &load{served: newUser(t).serve(testmodel.SmolLM2(t, "q8_0"), "--beams 2 --rollouts 2 --max-tokens 16 --verdict short --context 2048")}
	l.expect(http.StatusOK, "/v1/completions", `{"prompt": "One, two,", "stop": ",", "seed": 1}`) // which caches the judge's examples
	t.Logf("%7s %8s %5s %6s %7s %10s %15s %7s %7s", "seconds", "answered", "left", "failed", "RSS MiB", "goroutines", "generator+judge", "running", "waiting")
	start := time.Now()
	before := l.observe(start)

	var clients sync.WaitGroup
	for client := range uint64(16) {
		clients.Go(func() {
			for random := rand.New(rand.NewPCG(client, 0)); time.Since(start) < duration; {
				l.ask(random, client%2 == 1)
			}
		})
	}
	var resident []float64
	for range 10 {
		time.Sleep(duration / 10)
		resident = append(resident, l.observe(start)["process_resident_memory_bytes"])
	}
	clients.Wait()
	http.DefaultClient.CloseIdleConnections()
	time.Sleep(3 * time.Second) // for the batch in which the last client left

	after := l.observe(start)
	for _, series := range []string{generatorCells, judgeCells, "stepbeam_requests_running", "stepbeam_requests_waiting"} {
		if after[series] != before[series] {
			t.Errorf("%s went from %v to %v", series, before[series], after[series])
		}
	}
	if after["go_goroutines"] > before["go_goroutines"]+2 { // a connection's come and go
		t.Errorf("the goroutines went from %v to %v", before["go_goroutines"], after["go_goroutines"])
	}
	if early, late := slices.Max(resident[:5]), slices.Max(resident[5:]); late > 1.05*early {
		t.Errorf("resident memory grew from %.0f bytes in the first half to %.0f in the second", early, late)
	}
	t.Logf("a generator's batch had %.1f rows on average", after[`stepbeam_batch_rows_sum{model="generator"}`]/after[`stepbeam_batch_rows_count{model="generator"}`])
	l.stop()
}

const generatorCells, judgeCells = `stepbeam_cache_cells{model="generator"}`, `stepbeam_cache_cells{model="judge"}`

func (l *load) observe(start time.Time) map[string]float64 {
	m := l.metrics()
	l.Logf("%7.0f %8d %5d %6d %7.0f %10.0f %9.0f+%-5.0f %7.0f %7.0f", time.Since(start).Seconds(), l.answered.Load(), l.left.Load(), l.failed.Load(),
		m["process_resident_memory_bytes"]/(1<<20), m["go_goroutines"], m[generatorCells], m[judgeCells], m["stepbeam_requests_running"], m["stepbeam_requests_waiting"])
	return m
}

// ask sends a new question. An impatient client gives up at a random time, while it waits or while it is served.
func (l *load) ask(random *rand.Rand, impatient bool) {
	question, stream := fmt.Sprintf("What is %d + %d?", random.IntN(100), random.IntN(100)), random.IntN(2) == 0
	path, input := "/v1/completions", fmt.Sprintf(`"prompt": %q, "stop": "Q:"`, "Q: "+question+"\nA:")
	if random.IntN(2) == 0 {
		path, input = "/v1/chat/completions", fmt.Sprintf(`"messages": [{"role": "system", "content": "Be brief."}, {"role": "user", "content": %q}]`, question)
	}
	patience := 10 * time.Minute
	if impatient {
		patience = time.Duration(random.Int64N(int64(20 * time.Second)))
	}
	ctx, cancel := context.WithTimeout(l.Context(), patience)
	defer cancel()
	switch status, text, err := l.call(ctx, path, fmt.Sprintf(`{%s, "stream": %t}`, input, stream)); {
	case err != nil && impatient && ctx.Err() != nil:
		l.left.Add(1)
	case err == nil && status == http.StatusOK && strings.Contains(text, `"finish_reason":"`) && stream == strings.HasSuffix(text, "data: [DONE]\n\n"):
		l.answered.Add(1)
	default:
		l.failed.Add(1)
		l.Errorf("%s: %d, %v: %s", path, status, err, text)
	}
}
