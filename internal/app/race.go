package app

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log"
	"math"
	"path/filepath"
	"slices"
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

	planned     int              // the most questions that an earlier start gave any arm
	perQuestion [3]time.Duration // by arm, as far as they have run
}

func (r *race) dirOf(method search.Method) string { return filepath.Join(r.Out, string(method)) }

// run returns the arms' runs, with the questions that all have solved.
func (r *race) run(ctx context.Context) ([]*run.Run, error) {
	defer r.close()
	if err := r.setUp(ctx); err != nil {
		return nil, err
	}
	end := time.Now().Add(r.Budget - r.takeStock())
	done, err := r.solvedByAll()
	if err != nil {
		return nil, err
	}
	done = min(len(r.data.Questions), max(done, timedQuestions))
	runs, err := r.round(ctx, done, end)
	bounded, cancel := context.WithDeadline(ctx, end.Add(time.Duration(overrun*float64(r.Budget))))
	defer cancel()
	for err == nil && done < len(r.data.Questions) {
		each := r.timeForAQuestion()
		fitting := min(int(time.Until(end)/each), len(r.data.Questions)-done)
		if fitting < 1 {
			break
		}
		log.Printf("a question takes %v in all three, so about %d of %d fit the budget", each.Round(100*time.Millisecond), done+fitting, len(r.data.Questions))
		// A round at most triples the questions that the estimate rests on, and leaves half the time to correct it.
		more := max(1, min(fitting, 2*done, int(min(longestRound, time.Until(end)/2)/each)))
		grown, failure := r.round(bounded, done+more, end)
		if errors.Is(bounded.Err(), context.DeadlineExceeded) && failure != nil {
			log.Printf("the budget is spent; the last %d questions are not finished, and are left out", more)
			break
		}
		runs, done, err = grown, done+more, failure
	}
	return runs, err
}

func (r *race) timeForAQuestion() time.Duration {
	return max(time.Millisecond, r.perQuestion[greedyArm]+r.perQuestion[poolArm]+r.perQuestion[searchArm])
}

// setUp fetches the model, and finds a fault in any arm's options before one runs.
func (r *race) setUp(ctx context.Context) (err error) {
	if r.arms[searchArm], err = r.armOptions(r.Method).SetUp(ctx, r.task, r.data.Questions); err != nil {
		return err
	}
	if r.arms[greedyArm], err = r.setUpBaseline(ctx, search.Greedy); err != nil {
		return err
	}
	r.arms[poolArm], err = r.setUpBaseline(ctx, search.SelfConsistency)
	return err
}

func (r *race) setUpBaseline(ctx context.Context, method search.Method) (*session.Setup, error) {
	o := r.armOptions(method)
	if searched := r.arms[searchArm]; searched.Method.CrossLingual() { // whose defaults for these are its own, and must not pass for its gain
		o.Style, o.Chat = searched.Prompter.Style, searched.Chat
		if o.Insist("style"); o.Chat {
			o.Insist("chat")
		}
	}
	return o.SetUp(ctx, r.task, r.data.Questions)
}

// armOptions gives each arm the same model, so that it is loaded once.
func (o CompareOptions) armOptions(method search.Method) session.Options {
	arm := withBegunContext(o.Options, filepath.Join(o.Out, string(search.Greedy)))
	arm.SeveralMethods, arm.KeepStates = true, !o.UsesServer()
	arm.Method, arm.FullVote, arm.AlsoUsed = method, method.Traits().Pool, []string{"samples"}
	if arm.Insist("samples"); method.Traits().Baseline > 0 { // what is meant for the search is no mistake
		arm.Insist("method", "full-vote")
		arm.AlsoUsed = arm.AllGiven()
	}
	return arm
}

func (r *race) close() {
	for _, arm := range r.arms {
		if arm != nil {
			arm.Close()
		}
	}
}

// takeStock puts the questions in order, those that earlier starts took first, and returns the time that was spent on them.
func (r *race) takeStock() (spent time.Duration) {
	taken := map[string]int{} // 1 for each
	for _, arm := range r.arms {
		if stored, err := run.Read(r.dirOf(arm.Method)); err == nil { // solvedByAll tells of any fault
			r.planned, spent = max(r.planned, stored.Experiment().Questions), spent+seconds(stored.Summary().Cost.Seconds)
			for _, result := range stored.Results {
				taken[result.ID] = 1
			}
		}
	}
	// A sheet is often sorted by subject or difficulty. Unlike a shuffle, these lots stay the same when rows are added.
	lots := map[string][]byte{}
	for _, q := range r.data.Questions {
		sum := sha256.Sum256(fmt.Append(nil, r.Seed, q.Number))
		lots[q.ID] = sum[:]
	}
	slices.SortStableFunc(r.data.Questions, func(a, b dataset.Question) int {
		return cmp.Or(taken[b.ID]-taken[a.ID], bytes.Compare(lots[a.ID], lots[b.ID]))
	})
	return spent
}

// plan is to solve an arm's first n questions. A run keeps any that an abandoned round gave it.
func (r *race) plan(arm *session.Setup, n int) run.Plan {
	plan, size := arm.Plan(r.task, r.data), min(len(r.data.Questions), max(n, r.planned))
	plan.Data.Questions, plan.Experiment.Questions = r.data.Questions[:size], size
	plan.Only, plan.Foreseen = r.data.Questions[:n], r.data.Questions
	return plan
}

// solvedByAll returns how many of the first questions every arm has. It refuses a folder that any arm could not go on in.
func (r *race) solvedByAll() (int, error) {
	solved := min(r.planned, len(r.data.Questions))
	for _, arm := range r.arms {
		if !run.IsRun(r.dirOf(arm.Method)) {
			solved = 0
			continue
		}
		if arm == r.arms[searchArm] {
			r.sizeSearch(0)
		}
		unsolved, err := r.plan(arm, solved).Unsolved(r.dirOf(arm.Method))
		if err != nil {
			return 0, err
		} else if len(unsolved) > 0 {
			solved = slices.IndexFunc(r.data.Questions, func(q dataset.Question) bool { return q.ID == unsolved[0].ID })
		}
	}
	return solved, nil
}

// round grows each arm to the first n questions.
func (r *race) round(ctx context.Context, n int, end time.Time) (runs []*run.Run, _ error) {
	for i, arm := range r.arms {
		if i == searchArm {
			r.sizeSearch(time.Until(end))
		}
		stored, err := run.Evaluate(ctx, r.dirOf(arm.Method), r.plan(arm, n), arm.Evaluation)
		if _ = arm.Prompter.Close(); err != nil { // each start has its own sandbox
			return nil, err
		}
		r.perQuestion[i] = seconds(compare.Seconds.Of(stored.Summary().Cost) / float64(len(stored.Results)))
		runs = append(runs, stored.Within(r.data.Questions[:n]))
		log.Printf("%s: %d of %d right", arm.Method, runs[i].Summary().Correct, n)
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

// howToGoOn says how to get the questions that a choice still needs, or why its flags will cost less.
func (r *race) howToGoOn(choice compare.Choice) string {
	if choice.Arm.Method.Traits().Pool {
		return " With these flags the vote stops once it is decided, which gives the same answers for less."
	} else if choice.Verdict != compare.TooFew {
		return ""
	}
	needed := choice.QuestionsNeeded * choice.Arm.Questions / choice.Arm.Independent // with their translations
	budget := func(questions int) string {
		return fmt.Sprintf("--budget %.0fm", math.Ceil((1+overrun)*float64(questions)*r.timeForAQuestion().Minutes()))
	}
	all, more := len(r.data.Questions), "add rows at the end of the file"
	if r.Limit > 0 || r.Subset > 0 {
		more = "raise --limit or --subset"
	}
	switch {
	case needed <= all:
		return fmt.Sprintf(" The same command with %s goes on to that many.", budget(needed))
	case choice.Arm.Questions < all:
		return fmt.Sprintf(" The same command with %s runs all your %d questions. For as many as it takes, %s and give %s.", budget(all), all, more, budget(needed))
	}
	return fmt.Sprintf(" All your questions have run, so %s, and repeat the command with %s.", more, budget(needed))
}

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }
