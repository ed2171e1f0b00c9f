package main

import (
	"slices"
	"strings"
	"sync"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/search"
)

// checkHonoured refuses a typed flag that the method's result would contradict, and warns of one that it does not use.
func (f *searchFlags) checkHonoured(poser *task.Poser) error {
	typed := func(setting string) bool {
		return f.given(flagOf(setting)) && !slices.Contains(f.usedByCommand, flagOf(setting))
	}
	method, plan := f.settings.Method, poser.Plan
	objections := f.settings.Objections(poser.Style, plan.Method(), typed)
	for _, other := range []struct {
		flag string
		used bool
	}{
		{"judge-model", method.Guided()}, {"verdict", method.Guided()}, {"experts", plan.Experts() != ""}, {"shots", plan.Active()},
		{"think", f.thinks() || f.think == task.ThinkOff},
	} {
		if typed(other.flag) && !other.used {
			objections = append(objections, search.Objection{Setting: other.flag, Reason: "has no effect on the method " + string(method)})
		}
	}
	for _, o := range objections {
		if o.Contradicts && !f.forSeveralMethods {
			return badinput.Errorf("--%s %s; leave it out, or choose another --method", flagOf(o.Setting), o.Reason)
		}
		if f.forRequests {
			o.Reason += ", so it serves only requests that choose otherwise"
		}
		warnOnce("--" + flagOf(o.Setting) + " " + o.Reason)
	}
	return nil
}

func flagOf(setting string) string { return strings.ReplaceAll(setting, "_", "-") }

// warned spares a sweep the same warning for each of its cells.
var warned sync.Map

func warnOnce(warning string) {
	if _, before := warned.LoadOrStore(warning, true); !before {
		note("warning: %s", warning)
	}
}
