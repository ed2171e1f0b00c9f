package server

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/badinput/recovered"
	"github.com/stepbeam/stepbeam/search"
)

// completer returns the handler for one kind of completion.
func (s *Server) completer(kind api) func(*exchange) error {
	return func(x *exchange) error {
		body, err := x.body()
		if err != nil {
			return err
		}
		r, err := s.options.parse(kind, body)
		if err != nil {
			return err
		}
		return s.admit(x, func(ctx context.Context) error { return s.complete(ctx, x, r) })
	}
}

func (s *Server) complete(ctx context.Context, x *exchange, r *request) error {
	j, err := s.prepare(ctx, r)
	if err != nil {
		return err
	}
	if r.stream {
		return s.stream(ctx, x, j)
	}
	outcomes, spent, err := s.solve(ctx, j)
	if err != nil {
		return err
	}
	response := newResponse(r, s.options.Model)
	for i, o := range outcomes {
		response.Choices = append(response.Choices, r.choiceOf(i, "assistant", o.reply).endedBy(o, r))
	}
	response.Usage = &spent
	return x.send(http.StatusOK, response)
}

// A job is a request that has its problems, and that fits the models.
type job struct {
	*request
	questions    []built // choice i answers question i/n
	promptTokens int
	// sure, if not nil, is told how a choice's reply will start. It must be quick.
	sure func(choice int, start reply)
}

// An outcome is what one choice came to.
type outcome struct {
	reply
	finishReason string
	result       search.Result
}

func (j *job) choices() int { return len(j.questions) * j.n }

// prepare builds a request's problems and measures its prompts, so that one that is too long is refused before it
// waits. A call with no seeds, or no labels, only reads its prompt.
func (s *Server) prepare(ctx context.Context, r *request) (*job, error) {
	questions, err := s.options.Prompts.build(r)
	if err != nil {
		return nil, err
	}
	j := &job{request: r, questions: questions}
	for _, q := range questions {
		read, err := s.options.Generator.Sample(ctx, []engine.SampleRequest{{Prompt: q.problem.Prompts[0], MaxTokens: 1}})
		if err != nil {
			return nil, err
		} else if read[0].Err != nil {
			return nil, read[0].Err
		}
		j.promptTokens += read[0].Usage.Prompt
		if (search.Solver{Scorer: s.options.Scorer, Settings: r.settings}).AsksForVerdicts() {
			if err := s.fitsJudge(ctx, q.problem); err != nil {
				return nil, err
			}
		}
	}
	return j, nil
}

func (s *Server) fitsJudge(ctx context.Context, problem search.Problem) error {
	prompt, err := problem.Judge(search.Chain{Steps: []search.Step{{Text: "\n"}}})
	if err != nil {
		return err
	}
	read, err := s.options.Judge.Score(ctx, []engine.ScoreRequest{{Prompt: prompt}})
	if err == nil && read[0].Err != nil {
		return fmt.Errorf("for the judge, with its examples, %w", read[0].Err)
	}
	return err
}

// solve waits for the job's turn, and then searches for all its choices at once, so that they share their prompts.
func (s *Server) solve(ctx context.Context, j *job) ([]outcome, usage, error) {
	outcomes := make([]outcome, j.choices())
	var cost search.Cost
	err := s.queue.run(ctx, func() error {
		start := time.Now()
		searches, ctx := errgroup.WithContext(ctx)
		for i := range outcomes {
			searches.Go(func() error {
				return recovered.Call(func() (err error) {
					outcomes[i], err = s.search(ctx, j, i)
					return err
				})
			})
		}
		err := searches.Wait()
		for _, o := range outcomes {
			cost.Add(o.result.Cost)
		}
		cost.Seconds = time.Since(start).Seconds()
		return err
	})
	s.metrics.spend(cost)
	return outcomes, usageOf(j.promptTokens, cost), err
}

// search returns one choice. Even after an error, the result has its cost.
func (s *Server) search(ctx context.Context, j *job, choice int) (outcome, error) {
	q := j.questions[choice/j.n]
	q.problem.ID = strconv.Itoa(choice % j.n) // which gives each choice its own random streams
	solver := search.Solver{Generator: s.options.Generator, Judge: s.options.Judge, Scorer: s.options.Scorer, Settings: j.settings}
	open := &stopStringModel{Model: solver.Generator, wording: q.wording, endings: map[ending]string{}}
	textOf := open.textOf
	if q.task == nil {
		solver.Generator = open
	} else {
		textOf = q.task.Reply
	}

	// In a vote of samples, and in a program that has yet to run, nothing is sure before the end.
	tell := func(text string) { j.sure(choice, q.sure(text)) }
	agreed := agreement{votes: j.settings.Pick != search.Best}
	switch set := j.settings; {
	case j.sure == nil || q.problem.Style != search.CoT:
	case !set.Method.Uses("temperature"): // so it has one chain
		open.growing = tell
	case set.Method.Guided() && set.Searches == 1:
		solver.Observe = func(round search.Round) { tell(agreed.after(round)) }
	}

	result, err := solver.Solve(ctx, q.problem)
	result = agreed.honour(result)
	text := textOf(result.Chain)
	o := outcome{reply: q.whole(text), finishReason: "stop", result: result}
	if _, _, stopped := q.findStop(text); result.Status == search.CutOff && !stopped {
		o.finishReason = "length"
	}
	return o, err
}
