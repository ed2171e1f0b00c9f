package engine

import (
	"context"
	"slices"

	"github.com/stepbeam/stepbeam/kvcache"
)

// A call is the jobs of one Sample or Score.
type call struct {
	ctx        context.Context
	question   *Question // nil unless the engine is deterministic
	unfinished int
	err        error
	done       chan struct{} // closed when the last job has retired
}

// A job is one growing sequence of tokens: a rollout, or the way to a label.
// Jobs know nothing of each other. Those with the same tokens share rows
// because the cache gives them the same rows.
type job struct {
	tokens   []token
	prompt   int     // how many of them it began with
	preamble int     // how many of them to keep cached for other scopes
	snapshot []token // what to restore or save if those are not cached; may be nil
	saves    bool    // the job only computes a snapshot's tokens, to save them
	pins     bool    // the job only computes a preamble, to pin it, and runs alone
	scope    *Scope
	usage    *Usage // the request's, shared by its jobs

	// next is shown the prediction that follows tokens. It returns a token to
	// append, or false if the job is done.
	next  func(*prediction) (token, bool)
	shape *shape // that next will draw from, if it draws

	call   *call
	branch kvcache.Branch
	open   bool // branch is valid
	held   int  // the branch's length: tokens[:held] are cached or queued
	done   bool

	retired bool // nothing would close a branch that is opened for it now
}

// newJob returns a job for the prompt last read. It needs usage.Preamble to be set.
func (r *reader) newJob(prompt []token, scope *Scope, usage *Usage, next func(*prediction) (token, bool)) *job {
	// A prompt's last token is decoded again for each request, so its cell is not worth keeping.
	preamble := min(usage.Preamble, len(prompt)-1)
	return &job{tokens: slices.Clip(prompt), prompt: len(prompt), preamble: preamble, snapshot: r.snapshotTokens(), scope: scope, usage: usage, next: next}
}

func (j *job) missing() []token { return j.tokens[j.held:] }

// countReused derives Reused for the finished jobs of one request.
func countReused(jobs []*job) {
	alone := 0
	for _, j := range jobs {
		alone += len(j.tokens)
	}
	if len(jobs) > 0 {
		usage := jobs[0].usage
		usage.Reused = max(0, alone-usage.Computed)
	}
}

func pathsOf(finished []*job) (paths []Path) {
	for _, j := range finished {
		paths = append(paths, Path{Tokens: j.tokens, Preamble: j.preamble, Prompt: j.prompt})
	}
	return paths
}
