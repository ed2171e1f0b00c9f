package app

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/stepbeam/stepbeam/internal/report/compare"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/session"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/search"
)

// The arms, in the order in which they take each round.
const greedyArm, poolArm, searchArm = 0, 1, 2

const (
	// timedQuestions are solved whatever the budget, since nothing can be planned or compared without them.
	timedQuestions = 2
	// longestRound bounds how far the arms are apart at an interruption.
	longestRound = 10 * time.Minute
	// A round is given up once it overruns the budget by this share.
	overrun = 0.1

	// A search is narrowed until so many questions fit, since a wide one on a few tells nothing.
	wantedQuestions = 200
	// candidateCost is about that of a search's candidate, with its verdicts, in whole samples.
	candidateCost = 2.5
)

var widths = []int{search.DefaultSettings().Beams, 3, 2}

// A race grows three runs in step: each round adds the same questions to all.
type race struct {
	CompareOptions
	task *task.Task
	data dataset.Dataset // its questions are in the order in which they are run
	arms [3]*session.Setup

	perQuestion [3]time.Duration // by arm, as far as they have run
}

func (r *race) dirOf(method search.Method) string { return filepath.Join(r.Out, string(method)) }

// run returns the arms' runs, with the questions that all have solved.
func (r *race) run(ctx context.Context) ([]*run.Run, error) {
	methods := [3]search.Method{search.Greedy, search.SelfConsistency, r.Method}
	begun, spent := r.takeStock(methods)
	var err error
	if r.arms[greedyArm], err = r.setUp(ctx, r.armOptions(search.Greedy)); err != nil { // which fetches the model
		return nil, err
	}
	defer r.close()
	for _, arm := range []int{poolArm, searchArm} { // so that a fault in any is found at once
		if r.arms[arm], err = r.setUp(ctx, r.armOptions(methods[arm])); err != nil {
			return nil, err
		}
	}
	end := time.Now().Add(r.Budget - spent)

	done := min(len(r.data.Questions), max(begun, timedQuestions))
	runs, err := r.round(ctx, done, end)
	bounded, cancel := context.WithDeadline(ctx, end.Add(time.Duration(overrun*float64(r.Budget))))
	defer cancel()
	for err == nil && done < len(r.data.Questions) {
		each := max(time.Millisecond, r.perQuestion[greedyArm]+r.perQuestion[poolArm]+r.perQuestion[searchArm])
		fitting := min(int(time.Until(end)/each), len(r.data.Questions)-done)
		if fitting < 1 {
			break
		}
		log.Printf("a question takes %v in all three, so about %d of %d fit the budget", each.Round(100*time.Millisecond), done+fitting, len(r.data.Questions))
		// Each round at most triples the questions that the estimate rests on.
		more := max(1, min(fitting, 2*done, int(longestRound/each)))
		grown, failure := r.round(bounded, done+more, end)
		if errors.Is(bounded.Err(), context.DeadlineExceeded) && failure != nil {
			log.Printf("the budget is spent; the last %d questions are not finished, and are left out", more)
			break
		}
		runs, done, err = grown, done+more, failure
	}
	return runs, err
}

// takeStock puts the questions in order, those that earlier starts took first, and returns how many those are and the time spent on them.
func (r *race) takeStock(methods [3]search.Method) (begun int, spent time.Duration) {
	taken := map[string]bool{}
	for _, method := range methods {
		if stored, err := run.Read(r.dirOf(method)); err == nil { // run.Evaluate tells of any fault
			cost := stored.Summary().Cost
			begun, spent = max(begun, stored.Experiment().Questions), spent+seconds(cost.Seconds)
			for _, result := range stored.Results {
				taken[result.ID] = true
			}
		}
	}
	// A sheet is often sorted by subject or difficulty. Unlike a shuffle, these lots stay the same when rows are added.
	lots := map[string][]byte{}
	for _, q := range r.data.Questions {
		if sum := sha256.Sum256(fmt.Append(nil, r.Seed, q.Number)); !taken[q.ID] {
			lots[q.ID] = sum[:]
		}
	}
	slices.SortStableFunc(r.data.Questions, func(a, b dataset.Question) int { return bytes.Compare(lots[a.ID], lots[b.ID]) })
	return begun, spent
}

// armOptions gives each arm the same model, so that it is loaded once.
func (o CompareOptions) armOptions(method search.Method) session.Options {
	arm := withBegunContext(o.Options, filepath.Join(o.Out, string(search.Greedy)))
	arm.SeveralMethods, arm.KeepStates = true, !o.UsesServer()
	arm.Method, arm.FullVote = method, method.Traits().Pool
	if method.Traits().Baseline > 0 { // what is meant for the search is no mistake
		arm.Insist("method", "full-vote", "samples")
		arm.AlsoUsed = arm.AllGiven()
	} else {
		arm.AlsoUsed = []string{"samples"}
	}
	return arm
}

func (r *race) setUp(ctx context.Context, o session.Options) (*session.Setup, error) {
	return o.SetUp(ctx, r.task, r.data.Questions)
}

func (r *race) close() {
	for _, arm := range r.arms {
		if arm != nil {
			arm.Close()
		}
	}
}

// round grows each arm to the first n questions.
func (r *race) round(ctx context.Context, n int, end time.Time) (runs []*run.Run, _ error) {
	for i, arm := range r.arms {
		if i == searchArm {
			r.sizeSearch(time.Until(end))
		}
		plan := arm.Plan(r.task, r.data) // whose prompts are those of all the questions
		plan.Data.Questions, plan.Experiment.Questions = r.data.Questions[:n], n
		stored, err := run.Evaluate(ctx, r.dirOf(arm.Method), plan, arm.Evaluation)
		if _ = arm.Prompter.Close(); err != nil { // each start has its own sandbox
			return nil, err
		}
		s := stored.Summary()
		r.perQuestion[i] = seconds(compare.Seconds.Of(s.Cost) / float64(n))
		log.Printf("%s: %d of %d right", arm.Method, s.Correct, s.Graded)
		runs = append(runs, stored)
	}
	return runs, nil
}

// sizeSearch chooses the number of beams once, from the time of the other arms, unless the user has.
func (r *race) sizeSearch(left time.Duration) {
	const size = "beams"
	arm := r.arms[searchArm]
	if arm.Method.Traits().Size != size || arm.Given(size) || arm.Preset != "" {
		return
	}
	begun, err := run.ReadExperiment(r.dirOf(arm.Method))
	if arm.Beams = begun.Beams; err != nil {
		sample := r.perQuestion[poolArm].Seconds() / float64(r.Samples)
		for _, arm.Beams = range widths {
			each := r.perQuestion[greedyArm] + r.perQuestion[poolArm] + seconds(candidateCost*float64(arm.Breadth())*sample)
			if each*time.Duration(min(wantedQuestions, len(r.data.Questions))) <= left {
				break
			}
		}
		log.Printf("the search gets %d beams, to suit the budget; --beams sets them", arm.Beams)
	}
	arm.Insist(size)
}

// howToGoOn says how to get the questions that a choice still needs.
func (r *race) howToGoOn(choice compare.Choice) string {
	if choice.Verdict != compare.TooFew {
		return ""
	}
	each := r.perQuestion[greedyArm] + r.perQuestion[poolArm] + r.perQuestion[searchArm]
	budget := func(questions int) string {
		return strconv.Itoa(int((each*time.Duration(questions)*11/10).Minutes())+1) + "m"
	}
	advice := fmt.Sprintf(" The same command with --budget %s goes on to that many.", budget(choice.QuestionsNeeded))
	if all := len(r.data.Questions); choice.QuestionsNeeded > all {
		advice = fmt.Sprintf(" There are only %d, so add rows at the end of the file, and run the same command with --budget %s.", all, budget(choice.QuestionsNeeded))
	}
	return advice
}

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }
