// Randomllama writes a Q4_0 GGUF with the shape and tokenizer of Llama-2 13B and
// random weights, for measuring speed and memory without the real model.
//
//	go run ./models/internal/randomllama [-tiny] TOKENIZER_MODEL OUT.gguf
//
// The file takes 7.4 GB, and every run writes the same one. The model writes
// short lines of unrelated words and never states an answer, so search with
// --style cot, and end the search with --max-steps.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/stepbeam/stepbeam/models/internal/checkpoint"
)

var llama2With13B = checkpoint.Config{
	Layers: 40, Hidden: 5120, FeedForward: 13824, Heads: 40, KVHeads: 40, HeadSize: 128,
	VocabSize: 32000, ContextLength: 4096, NormEpsilon: 1e-5,
	BOS: []int{1}, EOS: []int{2}, Rope: checkpoint.Rope{Theta: 10000}, Family: checkpoint.Llama(),
}

// tiny writes the same kind of text, for trying things out.
func tiny() checkpoint.Config {
	c := llama2With13B
	c.Layers, c.Hidden, c.FeedForward, c.Heads, c.KVHeads, c.HeadSize = 2, 512, 64, 1, 1, 32
	return c
}

func main() {
	small := flag.Bool("tiny", false, "write two narrow layers in place of the 13B shape")
	if flag.Parse(); flag.NArg() != 2 {
		fmt.Fprintln(os.Stderr, "usage: randomllama [-tiny] TOKENIZER_MODEL OUT.gguf")
		os.Exit(2)
	}
	config := llama2With13B
	if *small {
		config = tiny()
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := write(ctx, config, flag.Arg(0), flag.Arg(1))
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "randomllama:", err)
		os.Exit(1)
	}
}
