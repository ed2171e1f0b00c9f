package app

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"time"

	"github.com/google/renameio/v2"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/report"
	"github.com/stepbeam/stepbeam/internal/report/compare"
	"github.com/stepbeam/stepbeam/internal/report/page"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/run/verifier"
	"github.com/stepbeam/stepbeam/internal/session"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/search"
)

// CompareOptions are those of [Compare]. Their method is the search.
type CompareOptions struct {
	session.Options
	Out    string
	Budget time.Duration // for all the starts in Out together
}

// The files that lie beside a comparison's runs.
const pageFile, verifierFile = "report.html", "verifier.json"

// With fewer questions, a verifier would learn too little to be worth another comparison.
const leastForAVerifier = 100

// CompareDefaults returns the options of a user who gives none.
func CompareDefaults() CompareOptions {
	o := CompareOptions{Options: session.Defaults(), Budget: 30 * time.Minute}
	o.Samples = 8
	return o
}

// Compare runs greedy decoding, a pool of samples and a search on as many of a task's questions as the budget allows, and recommends one.
func Compare(ctx context.Context, taskName string, o CompareOptions) (Output, error) {
	pagePath := filepath.Join(o.Out, pageFile)
	if err := cmp.Or(o.check(), checkReplaceable("--out", pagePath, page.Start)); err != nil {
		return nil, err
	}
	t, data, err := o.ReadTask(ctx, taskName)
	if err != nil {
		return nil, err
	}
	if data.Questions = slices.DeleteFunc(data.Questions, func(q dataset.Question) bool { return q.Gold == "" }); len(data.Questions) == 0 {
		return nil, badinput.Errorf("no question in %s has an answer, and compare needs them; --answer-column names their column", data.Path)
	}
	o.Pool = session.NewPool()
	o.Pool.RoomForJudge = true
	defer o.Pool.Close()
	race := race{CompareOptions: o, task: t, data: data}
	runs, err := race.run(ctx)
	if err != nil {
		if run.IsRun(race.dirOf(search.Greedy)) && !badinput.Is(err) {
			log.Printf("the runs so far are stored in %s; the same command resumes, and stepbeam report compares them", o.Out)
		}
		return nil, err
	}
	_ = o.Pool.Close() // the results are out, and training may need the memory
	weighted, err := o.crossFit(ctx, runs[poolArm], taskName)
	if err != nil {
		return nil, err
	}

	r, err := compare.Runs(append(runs, weighted...), compare.Options{Cost: compare.ComputedTokens, AllPairs: true})
	if err != nil {
		return nil, err
	}
	choice := r.Choose()
	advice := report.Recommend(r, choice, race.flagsFor(choice.Arm))
	advice.Reason += race.howToGoOn(choice)
	html, err := page.HTML(ctx, r, &advice)
	if err == nil {
		err = renameio.WriteFile(pagePath, html, 0o666)
	}
	warn(r.Groups[0].AllWarnings())
	return show(map[string]any{"recommendation": advice, "report": r}, report.Comparison(r)+advice.Text()+"Page      "+pagePath+"\n"), err
}

func (o *CompareOptions) check() error {
	switch {
	case o.Out == "":
		return badinput.Errorf("compare needs --out DIR, where it stores the runs")
	case o.Budget <= 0:
		return badinput.Option("budget", "must be a time such as 30m or 2h, not %v", o.Budget)
	case o.Method.Traits().Baseline > 0:
		return badinput.Option("method", "names the search to compare with greedy and self-consistency, which always run; %s is a baseline itself", o.Method)
	case run.IsRun(o.Out):
		return badinput.Errorf("%s is one run, and compare needs a folder for three; choose another --out", o.Out)
	}
	return o.Check()
}

// crossFit trains a verifier if the pool has enough questions, and returns the weighted vote
// that it gives. Each question is scored by heads that did not see it.
func (o CompareOptions) crossFit(ctx context.Context, pool *run.Run, taskName string) ([]*run.Run, error) {
	if len(pool.Results) < leastForAVerifier || o.UsesServer() {
		return nil, nil
	}
	file := filepath.Join(o.Out, verifierFile)
	if err := pool.DropScores(verifierScorer, hashOf(file)); err != nil { // it had fewer questions
		return nil, err
	}
	_, err := Train(ctx, []string{pool.Path()}, TrainOptions{Options: o.armOptions(search.Greedy), Out: file, Task: taskName, L2: verifier.DefaultL2})
	if badinput.Is(err) {
		log.Printf("no verifier is trained: %v", err)
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	all, warnings, err := run.WithCurves(ctx, []*run.Run{pool}, o.Unconfined)
	warn(warnings)
	hash := hashOf(file)
	return slices.DeleteFunc(all, func(r *run.Run) bool {
		e := r.Experiment()
		return e.ScorerSHA256 != hash || !e.FullVote || e.SettingsInEffect().Pick != search.Weighted
	}), err
}

// hashOf takes a file that cannot be read for an empty one.
func hashOf(path string) string {
	data, _ := os.ReadFile(path)
	return fmt.Sprintf("%x", sha256.Sum256(data))
}

// flagsFor returns those with which ask and eval answer as an arm did.
func (r *race) flagsFor(a *compare.Arm) []string {
	flags, ran := []string{"--method", string(a.Method)}, r.arms[poolArm]
	if a.Derived {
		flags = append(flags, "--scorer", filepath.Join(r.Out, verifierFile), "--full-vote")
	} else {
		ran = r.arms[slices.IndexFunc(r.arms[:], func(arm *session.Setup) bool { return arm.Method == a.Method })]
	}
	for _, name := range ran.AllGiven() {
		option, _ := session.Lookup(name)
		switch {
		case name == "method" || name == "full-vote" || !usedBy(ran.Method, option):
		case slices.Contains([]string{session.Questions, session.Columns, session.Runs}, option.Group):
		case option.In(&ran.Options).Kind() == reflect.Bool:
			flags = append(flags, fmt.Sprintf("--%s=%s", name, ran.Get(name)))
		default:
			flags = append(flags, "--"+name, ran.Get(name))
		}
	}
	return flags
}

// usedBy reports whether an option bears on a method. All do but the settings that it ignores, and the scorer's if it has none.
func usedBy(method search.Method, option session.Option) bool {
	for _, setting := range search.AllSettings() {
		if setting.Flag() == option.Name {
			return method.Uses(setting.Name)
		}
	}
	return option.Group != search.Scoring || method.Traits().Scorer != nil
}
