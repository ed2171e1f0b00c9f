package bench

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/remote"
	"github.com/stepbeam/stepbeam/internal/app/bench/peer"
	"github.com/stepbeam/stepbeam/search"
)

// A LlamaServer is a binary, and all that it must have in common with stepbeam's arm.
type LlamaServer struct {
	Path, Model, KVType         string
	Context, Threads, GPULayers int
	search.Solver               // without its models
}

const (
	longestPrompt = 1536 // above that of any built-in task
	maxSlots      = 256  // llama.cpp's limit on sequences
)

// Candidates returns the settings to screen, the best known first, given stepbeam's questions in flight.
// On Zen 3, 6, 15 and 30 slots are within noise of each other, and two servers and --kv-unified are slower.
func (s LlamaServer) Candidates(parallel int) []Peer {
	flash, other := "off", "on"
	if s.GPULayers != 0 || s.KVType != "f16" {
		flash, other = other, flash
	}
	// A slot holds one chain, so it needs less than a context that holds a tree.
	slotCells := min(s.Context, longestPrompt+s.Settings.MaxTokens)
	setting := func(slots int, flash, more string, servers, parallel int) Peer {
		slots = min(slots, maxSlots)
		// Package remote places each prompt itself, which the server's cache in host memory would undo.
		flags := fmt.Sprintf("-np %d -c %d -fa %s --no-cache-idle-slots --cache-ram 0%s", slots, slots*slotCells, flash, more)
		return s.Peer(flags, servers, parallel)
	}
	// It gives a third of the slots each to the generator, its forks and the judge.
	// Each question in flight needs as many again. With fewer, whole trees evict each other, which screening is too shallow to show.
	wide, few, many := 3*s.Settings.Beams, 1, min(parallel, 2)
	method := s.Settings.Method
	switch {
	case method.Traits().Pool:
		wide = 3 * s.Settings.Samples
	case !method.Guided() && !method.CrossLingual(): // only other questions can fill a batch
		wide, few, many = (3*parallel+1)/2, parallel, parallel
	}
	first, second := setting(wide, flash, "", 1, few), setting(6, flash, "", 1, few)
	// Few slots are known to win only for a beam search on a CPU. Elsewhere they would starve the peer's batches.
	if method.Guided() && !method.CrossLingual() && s.GPULayers == 0 {
		first, second = second, first
	}
	return []Peer{
		first,
		second,
		setting(wide, other, "", 1, few),
		setting(wide, flash, " --kv-unified", 1, few),
		setting(2*wide, flash, "", 1, many),
		setting(1, flash, "", 2, 1),
	}
}

// Peer returns the setting of these flags. With 2 servers, the second judges.
func (s LlamaServer) Peer(flags string, servers, parallel int) Peer {
	layers := "all"
	if s.GPULayers >= 0 {
		layers = strconv.Itoa(s.GPULayers)
	}
	// Of a repeated flag the last counts, so a setting may override these.
	args := slices.Concat([]string{
		"-m", s.Model, "-t", strconv.Itoa(s.Threads), "-c", strconv.Itoa(s.Context), "-ngl", layers, "-ctk", s.KVType, "-ctv", s.KVType,
	}, strings.Fields(flags))

	return Peer{Flags: flags, Servers: servers, Parallel: parallel, Open: func(ctx context.Context) (Arm, error) {
		var closers []func() error
		arm := Arm{Solver: s.Solver, Parallel: parallel, Close: func() {
			for _, closer := range slices.Backward(closers) {
				_ = closer() // a server that ended early has failed a request already
			}
		}}
		for _, role := range []*engine.Model{&arm.Solver.Generator, &arm.Solver.Judge}[:servers] {
			server, err := peer.Start(ctx, s.Path, args...)
			if err != nil {
				arm.Close()
				return Arm{}, err
			}
			closers = append(closers, server.Close)
			model, err := remote.Open(ctx, server.URL, remote.Options{})
			if err != nil {
				arm.Close()
				return Arm{}, err
			}
			*role, closers = model, append(closers, model.Close)
		}
		return arm, nil
	}}
}
