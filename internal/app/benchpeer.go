package app

import (
	"cmp"
	"os/exec"

	"github.com/stepbeam/stepbeam/internal/app/bench"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/internal/session"
)

// A Peer says which llama-server a benchmark starts, and how.
type Peer struct {
	Path              string
	Flags             []string
	Servers, Parallel int
	Screen            bool
}

func (p Peer) check() error {
	switch {
	case p.Servers != 1 && p.Servers != 2:
		return badinput.Errorf("--peer-servers must be 1 or 2, not %d", p.Servers)
	case p.Parallel < 1 || p.Parallel > session.MaxParallel:
		return badinput.Errorf("--peer-parallel must be from 1 to %d, not %d", session.MaxParallel, p.Parallel)
	case p.Flags == nil && (p.Servers > 1 || p.Parallel > 1):
		return badinput.Errorf("--peer-servers and --peer-parallel go with --peer-flags")
	case p.Path == "" && p.Flags != nil:
		return badinput.Errorf("--peer-flags needs --peer PATH")
	case p.Path == "" && p.Screen:
		return badinput.Errorf("--screen needs --peer PATH")
	}
	if _, err := exec.LookPath(p.Path); p.Path != "" && err != nil {
		return badinput.Errorf("--peer must name a llama-server, such as \"make peer\" builds: %w", err)
	}
	return nil
}

// settings returns the peers to choose from: none without --peer.
func (p Peer) settings(like *session.Setup) []bench.Peer {
	if p.Path == "" {
		return nil
	}
	o, parallel := like.Generator.Options, like.QuestionsInFlight()
	server := bench.LlamaServer{
		Path: p.Path, Model: like.Generator.Path, Solver: like.Solver(),
		Context: o.Context, Threads: cmp.Or(o.Threads, llamacpp.DefaultThreads()), GPULayers: *o.GPULayers, KVType: o.KVType,
	}
	var peers []bench.Peer
	if p.Screen {
		peers = server.Candidates(parallel)
	} else if p.Flags == nil {
		peers = server.Candidates(parallel)[:1]
	}
	for _, flags := range p.Flags {
		peers = append(peers, server.Peer(flags, p.Servers, p.Parallel))
	}
	return peers
}
