package app

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/server"
	"github.com/stepbeam/stepbeam/internal/session"
	"github.com/stepbeam/stepbeam/internal/text/records"
	"github.com/stepbeam/stepbeam/search"
)

const (
	maxQueue    = 4096
	maxKeyBytes = 4096
)

// Unserved are the options that mean nothing to a server.
var Unserved = []string{"print-prompts", "experts", "shots"}

// ServeOptions are the operator's: who may ask, for how much, and what a request gets by default.
type ServeOptions struct {
	session.Options
	Listen, Task    string
	Key, KeyFile    *string // nil unless given
	Requests, Queue int     // those that run at once, and further ones that wait
	Timeout         time.Duration
	Limits          map[string]int
}

func (o ServeOptions) check() error {
	switch at := slices.IndexFunc(Unserved, o.Given); {
	case at >= 0:
		return badinput.Errorf("--%s does not work with serve", Unserved[at])
	case !o.Method.Traits().Served:
		return badinput.Errorf("to serve, --method must be one of %v, not %q", server.Methods(), o.Method)
	case o.Task == "" && (o.Style != "" && o.Style != search.CoT || o.Given("answer-type") || o.Given("tolerance")):
		return badinput.Errorf("programs, --answer-type and --tolerance need a --task, such as gsm8k or custom")
	case o.Requests < 1 || o.Requests > session.MaxParallel:
		return badinput.Errorf("--parallel must be from 1 to %d, not %d", session.MaxParallel, o.Requests)
	case o.Queue < 0 || o.Queue > maxQueue:
		return badinput.Errorf("--queue must be from 0 to %d, not %d", maxQueue, o.Queue)
	case o.Timeout < 0:
		return badinput.Errorf("--timeout cannot be negative")
	}
	_, misspelt := server.NewLimits(o.Limits, search.Settings{}) // the defaults to admit are known only once the model is fetched
	return cmp.Or(misspelt, o.Check())
}

// apiKey returns "" for none. A key that is given but empty is an error, lest an unset variable open the server.
func (o ServeOptions) apiKey() (string, error) {
	var key string
	switch direct, inFile := o.Key != nil, o.KeyFile != nil; {
	case direct && inFile:
		return "", badinput.Errorf("give --api-key or --api-key-file, not both")
	case inFile:
		file, err := os.Open(*o.KeyFile)
		if err != nil {
			return "", badinput.Errorf("--api-key-file: %w", err)
		}
		defer file.Close()
		data, err := records.ReadAll(*o.KeyFile, file, maxKeyBytes)
		if err != nil {
			return "", err
		}
		key = string(data)
	case direct:
		key = *o.Key
	default:
		if key = os.Getenv(session.APIKeyVariable); key == "" {
			return "", nil
		}
	}
	if words := strings.Fields(key); len(words) == 1 {
		return words[0], nil
	}
	return "", badinput.Errorf("the API key must be one word, and not empty")
}
