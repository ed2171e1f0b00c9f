package server

import (
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/search"
)

// metrics take no label's value from a client, so their number is fixed.
type metrics struct {
	factory          promauto.Factory
	handler          http.Handler
	requests, tokens *prometheus.CounterVec
	seconds, batches *prometheus.HistogramVec
}

func newMetrics(q *queue) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	f := promauto.With(registry)
	f.NewGaugeFunc(prometheus.GaugeOpts{Name: "stepbeam_requests_running", Help: "Requests that are using the models."},
		func() float64 { return float64(len(q.running)) })
	f.NewGaugeFunc(prometheus.GaugeOpts{Name: "stepbeam_requests_waiting", Help: "Requests that wait for their turn."},
		func() float64 { return float64(max(0, len(q.joined)-len(q.running))) })
	return &metrics{
		factory: f,
		handler: promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
		requests: f.NewCounterVec(prometheus.CounterOpts{
			Name: "stepbeam_requests_total", Help: "Requests that have ended, by HTTP status; 499 if the client left.",
		}, []string{"route", "code"}),
		tokens: f.NewCounterVec(prometheus.CounterOpts{
			Name: "stepbeam_tokens_total", Help: "The tokens of all requests, and the rows really computed and reused for them.",
		}, []string{"kind"}),
		seconds: f.NewHistogramVec(prometheus.HistogramOpts{
			Name: "stepbeam_request_duration_seconds", Help: "The time of a request, waiting included.", Buckets: prometheus.ExponentialBuckets(0.25, 2, 14),
		}, []string{"route"}),
		batches: f.NewHistogramVec(prometheus.HistogramOpts{
			Name: "stepbeam_batch_rows", Help: "The rows of a batch.", Buckets: prometheus.ExponentialBuckets(1, 2, 10),
		}, []string{"model"}),
	}
}

func (m *metrics) show(x *exchange) error {
	m.handler.ServeHTTP(x.writer, x.request)
	return nil
}

func (m *metrics) count(route string, status int, took time.Duration) {
	m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
	m.seconds.WithLabelValues(route).Observe(took.Seconds())
}

func (m *metrics) spend(c search.Cost) {
	for kind, tokens := range map[string]int{"generated": c.GeneratedTokens, "judge": c.JudgeTokens, "computed": c.ComputedTokens, "reused": c.ReusedTokens} {
		m.tokens.WithLabelValues(kind).Add(float64(tokens))
	}
}

// watch measures a model's cells and batches. A model on another server shows none.
func (m *metrics) watch(name string, model engine.Model) {
	w := watcher{batches: m.batches.WithLabelValues(name), cells: m.factory.NewGauge(prometheus.GaugeOpts{
		Name: "stepbeam_cache_cells", Help: "Cells in use in a model's KV cache.", ConstLabels: prometheus.Labels{"model": name},
	})}
	if local, ok := model.(interface{ Watch(engine.Watcher) }); ok {
		local.Watch(w)
	}
}

type watcher struct {
	batches prometheus.Observer
	cells   prometheus.Gauge
}

func (w watcher) Decoded(rows, _ int, _ time.Duration) { w.batches.Observe(float64(rows)) }
func (w watcher) Finished([]int32)                     {}
func (w watcher) Cached(cells int)                     { w.cells.Set(float64(cells)) }
