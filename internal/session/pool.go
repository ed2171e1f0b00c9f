package session

import (
	"context"
	"encoding/json"
	"errors"
	"log"
	"strconv"

	"github.com/stepbeam/stepbeam/engine/llama"
)

// A Pool holds one generator and one judge, each until another is asked for.
// The zero value serves one session.
type Pool struct {
	generator, judge heldModel

	// RoomForJudge places every model as if it also judged, so that a baseline
	// and a search get the same options, and with them the same loaded model.
	RoomForJudge bool
	placed       map[string][]Model // nil unless the pool is shared
}

// NewPool returns a pool for several sessions in turn. It tells of each model that it loads.
func NewPool() *Pool { return &Pool{placed: map[string][]Model{}} }

type heldModel struct {
	*llama.Model // nil if there is none
	key          string
}

// Key is the same for two models if one that is loaded can serve as the other.
func (m Model) Key() string {
	options, _ := json.Marshal(m.Options) // it holds only numbers and text
	return m.SHA256 + string(options)
}

// place fits models, each with a number of caches, into the free memory, and then makes sure that they do not crash llama.cpp.
// A pool gives them the options that they got the first time, since a model that is loaded takes from the free memory.
func (o *Options) place(ctx context.Context, caches int, all ...*Model) error {
	p := o.Pool
	if p == nil {
		return o.placeAfresh(ctx, caches, all)
	}
	if p.RoomForJudge && len(all) == 1 {
		caches = 2
	}
	asked, key := o.engineOptions(), strconv.Itoa(o.MostContext)
	asked.Snapshots.MaxBytes = int64(o.SnapshotGiB) << 30
	for _, m := range all {
		key += Model{Model: m.Model, Options: asked}.Key()
	}
	if chosen, ok := p.placed[key]; ok {
		for i, m := range all {
			m.Options, m.onGPUs = chosen[i].Options, chosen[i].onGPUs
		}
		return nil
	}
	if err := o.placeAfresh(ctx, caches, all); err != nil {
		return err
	}
	for _, m := range all {
		p.placed[key] = append(p.placed[key], *m)
	}
	return nil
}

func (p *Pool) openGenerator(m Model) (*llama.Model, error) {
	if p.generator.key != m.Key() {
		_ = p.judge.close() // it may hold the old weights
	}
	return p.open(&p.generator, m)
}

// openJudge follows openGenerator. For the zero value, it returns a judge over the generator's weights.
func (p *Pool) openJudge(m Model) (*llama.Model, error) {
	if m.Path == "" {
		return p.judge.hold("sibling", p.generator.Sibling)
	}
	m.Options.Judge = true
	return p.open(&p.judge, m)
}

func (p *Pool) open(h *heldModel, m Model) (*llama.Model, error) {
	if p.placed != nil && h.key != m.Key() {
		log.Printf("loading %s", m.Name)
	}
	return h.hold(m.Key(), m.open)
}

// Close frees the models.
func (p *Pool) Close() error { return errors.Join(p.generator.close(), p.judge.close()) }

// hold frees the old model before it opens the new, since both may not fit.
func (h *heldModel) hold(key string, open func() (*llama.Model, error)) (*llama.Model, error) {
	if h.key == key {
		h.BeginRun() // so that what earlier sessions left in the cache does not change this one's cost
		return h.Model, nil
	}
	if err := h.close(); err != nil {
		return nil, err
	}
	model, err := open()
	if err == nil {
		*h = heldModel{model, key}
	}
	return model, err
}

func (h *heldModel) close() error {
	model := h.Model
	if *h = (heldModel{}); model == nil {
		return nil
	}
	return model.Close()
}
