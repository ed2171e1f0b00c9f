package main

import (
	"cmp"
	"os/exec"

	"github.com/spf13/cobra"

	"github.com/stepbeam/stepbeam/internal/app/bench"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/search"
)

// peerFlags say which llama-server a benchmark starts, and how.
type peerFlags struct {
	path     string
	flags    []string
	servers  int
	parallel int
	screen   bool
}

func (f *peerFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.path, "peer", "", "the `PATH` of the llama-server to compare with")
	flags.BoolVar(&f.screen, "screen", false, "try six settings of llama-server and time the fastest, instead of the best known one")
	flags.StringArrayVar(&f.flags, "peer-flags", nil, "give llama-server these `FLAGS` instead of a built-in setting; repeat it to screen several")
	flags.IntVar(&f.servers, "peer-servers", 1, "with --peer-flags: 2 gives the judge a server of its own")
	flags.IntVar(&f.parallel, "peer-parallel", 1, "with --peer-flags: the peer's questions in flight")
}

func (f *peerFlags) check() error {
	switch {
	case f.servers != 1 && f.servers != 2:
		return badinput.Errorf("--peer-servers must be 1 or 2, not %d", f.servers)
	case f.parallel < 1 || f.parallel > maxParallel:
		return badinput.Errorf("--peer-parallel must be from 1 to %d, not %d", maxParallel, f.parallel)
	case f.flags == nil && (f.servers > 1 || f.parallel > 1):
		return badinput.Errorf("--peer-servers and --peer-parallel go with --peer-flags")
	case f.path == "" && f.flags != nil:
		return badinput.Errorf("--peer-flags needs --peer PATH")
	case f.path == "" && f.screen:
		return badinput.Errorf("--screen needs --peer PATH")
	}
	if _, err := exec.LookPath(f.path); f.path != "" && err != nil {
		return badinput.Errorf("--peer must name a llama-server, such as \"make peer\" builds: %w", err)
	}
	return nil
}

// settings returns the peers to choose from: none without --peer.
func (f *peerFlags) settings(model localModel, settings search.Settings, parallel int) []bench.Peer {
	if f.path == "" {
		return nil
	}
	o := model.options
	server := bench.LlamaServer{
		Path: f.path, Model: model.Path, Settings: settings,
		Context: o.Context, Threads: cmp.Or(o.Threads, llamacpp.DefaultThreads()), GPULayers: *o.GPULayers, KVType: o.KVType,
	}
	var peers []bench.Peer
	if f.screen {
		peers = server.Candidates(parallel)
	} else if f.flags == nil {
		peers = server.Candidates(parallel)[:1]
	}
	for _, flags := range f.flags {
		peers = append(peers, server.Peer(flags, f.servers, f.parallel))
	}
	return peers
}
