package app

import (
	"cmp"
	"context"
	"log"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/server"
	"github.com/stepbeam/stepbeam/internal/session"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/text/records"
	"github.com/stepbeam/stepbeam/search"
)

// Serve answers OpenAI's HTTP API until the context ends.
func Serve(ctx context.Context, o ServeOptions) error {
	key, err := o.apiKey()
	if err := cmp.Or(o.check(), err); err != nil {
		return err
	}
	address, err := server.Address(o.Listen, key)
	if err != nil {
		return err
	}
	listener, err := net.ListenTCP("tcp", address) // before the slow part, in case the port is taken
	if err != nil {
		return err
	}
	defer listener.Close()

	t, err := o.LoadTask(cmp.Or(o.Task, "custom"))
	if err != nil {
		return err
	} else if o.Task == "" {
		t.Answer.Type = answer.Texts
	}
	o.SeveralMethods, o.ForRequests = true, true
	setup, err := o.SetUp(ctx, t, nil)
	if err != nil {
		return err
	}
	defer setup.Close()
	options := server.Options{
		Model: setup.Generator.Name, Settings: setup.Settings, OpenSettings: openSettings(setup),
		FixedSeed: o.Given("seed") || o.Deterministic, FixedBeamTemperature: o.Given("beam-temperature"),
		Parallel: o.Requests, Queue: o.Queue, Timeout: o.Timeout, APIKey: key,
		Failed: func(err error) { log.Printf("a request failed: %v", err) },
	}
	if filepath.IsAbs(options.Model) { // clients need not learn where it lies
		options.Model = filepath.Base(options.Model)
	}
	if options.Limits, err = server.NewLimits(o.Limits, setup.Settings); err != nil {
		return err
	}
	if options.Prompts, err = servedPrompts(*setup, o.Task != ""); err != nil {
		return err
	}
	s, err := setup.Start(ctx)
	if err != nil {
		return err
	}
	defer s.Close()
	options.Generator, options.Judge, options.Scorer = s.Generator, s.Judge, s.Scorer

	log.Printf("serving %s at http://%s/v1", options.Model, listener.Addr())
	return server.New(options).Serve(ctx, listener)
}

// openSettings leave the length of an open reply to max_tokens. The usual
// limits on steps suit a task's short lines, and would cut a paragraph off.
func openSettings(setup *session.Setup) search.Settings {
	s := setup.Settings
	if !setup.Given("max-steps") {
		s.MaxSteps = search.MostChains
	}
	if !setup.Given("max-step-tokens") {
		s.MaxStepTokens = search.MostTokens
	}
	return s
}

// servedPrompts adds to a setup's task what open requests need: the generator's template, and a judge of any subject.
func servedPrompts(setup session.Setup, hasTask bool) (p server.Prompts, err error) {
	p.General, p.Think = setup.Prompter, setup.Thinks()
	if hasTask {
		p.Task = setup.Prompter
		if p.General, err = generalPrompter(setup); err != nil {
			return p, err
		}
	}
	if !setup.Chat && (hasTask || setup.Given("chat")) {
		return p, nil
	}
	template, err := setup.Generator.ChatTemplate(true)
	if template == nil {
		return p, err
	}
	if p.Marks, _ = template.Marks(); p.Think {
		template = template.Thinking()
	}
	p.Dialogue = template.Dialogue()
	return p, nil
}

func generalPrompter(setup session.Setup) (*task.Prompter, error) {
	t, err := task.Load("custom")
	if err != nil {
		return nil, err
	}
	if setup.Prompter, err = setup.ProsePrompter(t); err == nil && setup.Chat {
		_, err = setup.UseChatTemplates(false, false)
	}
	return setup.Prompter, err
}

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
