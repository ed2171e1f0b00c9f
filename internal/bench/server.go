package bench

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/remote"
	"github.com/stepbeam/stepbeam/internal/peer"
	"github.com/stepbeam/stepbeam/search"
)

// A LlamaServer is a binary, and all that it must have in common with stepbeam's arm.
type LlamaServer struct {
	Path, Model, KVType         string
	Context, Threads, GPULayers int
	Settings                    search.Settings
}

// Candidates returns the settings to screen.
func (s LlamaServer) Candidates(parallel int) []Peer {
	return []Peer{s.Peer(fmt.Sprintf("-np 1 -c %d -fa off", s.Context), 2, min(1, parallel))}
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
		arm := Arm{Solver: search.Solver{Settings: s.Settings}, Parallel: parallel, Close: func() {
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
