package main

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"

	"github.com/stepbeam/stepbeam/engine/llama"
)

// A modelPool holds one generator and one judge, each until another is asked for.
// The zero value serves one session.
type modelPool struct {
	generator, judge heldModel

	// roomForJudge places every model as if it also judged, so that a baseline
	// and a search get the same options, and with them the same loaded model.
	roomForJudge bool
	placed       map[string][]localModel // nil unless the pool is shared
}

// newSharedPool returns a pool for several sessions in turn. It tells of each model that it loads.
func newSharedPool() *modelPool { return &modelPool{placed: map[string][]localModel{}} }

type heldModel struct {
	*llama.Model // nil if there is none
	key          string
}

// key is the same for two models if one that is loaded can serve as the other.
func (m localModel) key() string {
	options, _ := json.Marshal(m.options) // it holds only numbers and text
	return m.SHA256 + string(options)
}

// place gives models the options that they got the first time, since a model that is loaded takes from the free memory.
func (p *modelPool) place(ctx context.Context, f *modelFlags, caches int, all []*localModel) error {
	if p.roomForJudge && len(all) == 1 {
		caches = 2
	}
	asked, key := f.options(), strconv.Itoa(f.mostContext)
	asked.Snapshots.MaxBytes = int64(f.snapshotGiB) << 30
	for _, m := range all {
		key += localModel{Model: m.Model, options: asked}.key()
	}
	if chosen, ok := p.placed[key]; ok {
		for i, m := range all {
			m.options, m.onGPUs = chosen[i].options, chosen[i].onGPUs
		}
		return nil
	}
	if err := f.placeAfresh(ctx, caches, all); err != nil {
		return err
	}
	for _, m := range all {
		p.placed[key] = append(p.placed[key], *m)
	}
	return nil
}

func (p *modelPool) openGenerator(m localModel) (*llama.Model, error) {
	if p.generator.key != m.key() {
		_ = p.judge.close() // it may hold the old weights
	}
	return p.open(&p.generator, m)
}

// openJudge follows openGenerator. For the zero value, it returns a judge over the generator's weights.
func (p *modelPool) openJudge(m localModel) (*llama.Model, error) {
	if m.Path == "" {
		return p.judge.hold("sibling", p.generator.Sibling)
	}
	m.options.Judge = true
	return p.open(&p.judge, m)
}

func (p *modelPool) open(h *heldModel, m localModel) (*llama.Model, error) {
	if p.placed != nil && h.key != m.key() {
		note("loading %s", m.Name)
	}
	return h.hold(m.key(), m.open)
}

func (p *modelPool) close() error { return errors.Join(p.generator.close(), p.judge.close()) }

// hold frees the old model before it opens the new, since both may not fit.
func (h *heldModel) hold(key string, open func() (*llama.Model, error)) (*llama.Model, error) {
	if h.key == key {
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
