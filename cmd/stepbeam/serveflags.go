package main

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/server"
	"github.com/stepbeam/stepbeam/internal/text/records"
	"github.com/stepbeam/stepbeam/search"
)

const (
	maxQueue    = 4096
	maxKeyBytes = 4096
)

// unserved are the search flags that mean nothing to a server.
var unserved = []string{"print-prompts", "experts", "shots"}

// serveFlags are the operator's: who may ask, for how much, and what a request gets by default.
type serveFlags struct {
	searchFlags
	answers                    answerFlags
	listen, key, keyFile, task string
	parallel, queue            int
	timeout                    time.Duration
	limits                     map[string]int
}

func (f *serveFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.listen, "listen", "127.0.0.1:8080", "the `HOST:PORT` to listen on; any but loopback needs a key")
	flags.StringVar(&f.key, "api-key", "", "the `KEY` that clients must send; it shows in ps, unlike "+apiKeyVariable+", which is the default")
	flags.StringVar(&f.keyFile, "api-key-file", "", "a `FILE` that holds the key")
	flags.IntVar(&f.parallel, "parallel", 4, "requests that run at once")
	flags.IntVar(&f.queue, "queue", 64, "further requests that may wait; any more get 429")
	flags.DurationVar(&f.timeout, "timeout", 30*time.Minute, "the most time for a request, waiting included; 0 for no limit")
	flags.StringToIntVar(&f.limits, "limits", nil, "the most that a request may ask for, as `FIELD=N`,...\n(default beams=8,rollouts=8,samples=40,searches=4,n=16,max_tokens=32768)")
	flags.StringVar(&f.task, "task", "", "pose each chat as a question of this task or task file (default: as the client wrote it)")
	f.answers.register(cmd)
	f.searchFlags.register(cmd)
	f.forSeveralMethods, f.forRequests = true, true
	flags.Lookup("method").Usage = "beam, frugal, self-consistency or greedy"
	flags.Lookup("seed").Usage = "seed of a request that has none (default: a new one for each)"
	flags.Lookup("chat").Usage = "write a task's and the judge's prompts in the model's chat template too; false uses it for nothing"
	for _, name := range unserved {
		flags.Lookup(name).Hidden = true
	}
}

func (f *serveFlags) check() error {
	switch at := slices.IndexFunc(unserved, f.given); {
	case at >= 0:
		return badinput.Errorf("--%s does not work with serve", unserved[at])
	case !slices.Contains(server.Methods, f.settings.Method):
		return badinput.Errorf("to serve, --method must be one of %v, not %q", server.Methods, f.settings.Method)
	case f.task == "" && (f.style != "" && f.style != search.CoT || f.given("answer-type") || f.given("tolerance")):
		return badinput.Errorf("programs, --answer-type and --tolerance need a --task, such as gsm8k or custom")
	case f.parallel < 1 || f.parallel > maxParallel:
		return badinput.Errorf("--parallel must be from 1 to %d, not %d", maxParallel, f.parallel)
	case f.queue < 0 || f.queue > maxQueue:
		return badinput.Errorf("--queue must be from 0 to %d, not %d", maxQueue, f.queue)
	case f.timeout < 0:
		return badinput.Errorf("--timeout cannot be negative")
	}
	_, misspelt := server.NewLimits(f.limits, search.Settings{}) // the defaults to admit are settled only once the model is fetched
	return cmp.Or(misspelt, f.searchFlags.check())
}

// apiKey returns "" for none. A key that is given but empty is an error, lest an unset variable open the server.
func (f *serveFlags) apiKey() (string, error) {
	key := f.key
	switch direct, inFile := f.given("api-key"), f.given("api-key-file"); {
	case direct && inFile:
		return "", badinput.Errorf("give --api-key or --api-key-file, not both")
	case inFile:
		file, err := os.Open(f.keyFile)
		if err != nil {
			return "", badinput.Errorf("--api-key-file: %w", err)
		}
		defer file.Close()
		data, err := records.ReadAll(f.keyFile, file, maxKeyBytes)
		if err != nil {
			return "", err
		}
		key = string(data)
	case !direct:
		if key = os.Getenv(apiKeyVariable); key == "" {
			return "", nil
		}
	}
	if words := strings.Fields(key); len(words) == 1 {
		return words[0], nil
	}
	return "", badinput.Errorf("the API key must be one word, and not empty")
}

// openSettings leave the length of an open reply to max_tokens. The usual
// limits on steps suit a task's short lines, and would cut a paragraph off.
func (f *serveFlags) openSettings() search.Settings {
	const mostSteps, mostTokens = 1000, 1 << 20 // that Check allows
	s := f.settings
	if !f.given("max-steps") {
		s.MaxSteps = mostSteps
	}
	if !f.given("max-step-tokens") {
		s.MaxStepTokens = mostTokens
	}
	return s
}
