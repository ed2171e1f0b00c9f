package main

import (
	"cmp"
	"context"
	"net"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/server"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/search"
)

func serveCommand() *cobra.Command {
	var flags serveFlags
	cmd := &cobra.Command{
		Use:     "serve",
		Short:   "Give searched answers over OpenAI's HTTP API",
		Long:    "Give searched answers over OpenAI's HTTP API. The search flags are each request's defaults.",
		Example: `  stepbeam serve --listen 127.0.0.1:8080 --beams 3`,
		Args:    asInUsage,
	}
	flags.register(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return flags.serve(cmd.Context()) }
	return cmd
}

func (f *serveFlags) serve(ctx context.Context) error {
	key, err := f.apiKey()
	if err := cmp.Or(f.check(), err); err != nil {
		return err
	}
	address, err := server.Address(f.listen, key)
	if err != nil {
		return err
	}
	listener, err := net.ListenTCP("tcp", address) // before the slow part, in case the port is taken
	if err != nil {
		return err
	}
	defer listener.Close()

	t, err := f.answers.load(cmp.Or(f.task, "custom"))
	if err != nil {
		return err
	}
	if f.task == "" {
		t.Answer.Type = answer.Texts
	}
	s, err := f.setUp(ctx, t, nil)
	if err != nil {
		return err
	}
	options := server.Options{
		Model: s.generator.Name, Settings: f.settings, OpenSettings: f.openSettings(), FixedSeed: f.given("seed") || f.model.deterministic,
		FixedBeamTemperature: f.given("beam-temperature"),

		Parallel: f.parallel, Queue: f.queue, Timeout: f.timeout, APIKey: key,
		Failed: func(err error) { note("a request failed: %v", err) },
	}
	if filepath.IsAbs(options.Model) { // clients need not learn where it lies
		options.Model = filepath.Base(options.Model)
	}
	if options.Limits, err = server.NewLimits(f.limits, f.settings); err != nil {
		return err
	}
	if options.Prompts, err = f.prompts(s); err != nil {
		return err
	}
	session, err := f.startSession(ctx, s)
	if err != nil {
		return err
	}
	defer session.close()
	options.Generator, options.Judge = session.Generator, session.Judge

	note("serving %s at http://%s/v1", options.Model, listener.Addr())
	return server.New(options).Serve(ctx, listener)
}

// prompts adds to a setup's task what open requests need: the generator's template, and a judge of any subject.
func (f *serveFlags) prompts(s setup) (p server.Prompts, err error) {
	p.General, p.Think = s.poser, f.thinks()
	if f.task != "" {
		p.Task = s.poser
		if p.General, err = f.generalPoser(s); err != nil {
			return p, err
		}
	}
	if !f.chat && (f.task != "" || f.given("chat")) {
		return p, nil
	}
	template, err := chatTemplate(s.generator, true)
	if template == nil {
		return p, err
	}
	if p.Marks, _ = template.Marks(); p.Think {
		template = template.Thinking()
	}
	p.Dialogue = template.Dialogue()
	return p, nil
}

func (f *serveFlags) generalPoser(s setup) (*task.Poser, error) {
	t, err := task.Load("custom")
	if err != nil {
		return nil, err
	}
	if s.poser, err = t.Poser(task.Plan{}, search.CoT, f.verdict); err == nil && f.chat {
		_, err = s.useChatTemplates(false, false)
	}
	return s.poser, err
}
