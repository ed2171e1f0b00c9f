package app

import (
	"cmp"
	"context"
	"log"
	"net"
	"path/filepath"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/server"
	"github.com/stepbeam/stepbeam/internal/session"
	"github.com/stepbeam/stepbeam/internal/task"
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
	if setup.Prompter, err = t.Prompter(task.Plan{}, search.CoT, setup.Verdict); err == nil && setup.Chat {
		_, err = setup.UseChatTemplates(false, false)
	}
	return setup.Prompter, err
}
