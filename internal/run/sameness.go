package run

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/search"
)

// Fingerprint is the same for two experiments exactly if one's run would resume as the other's.
// It changes when a field is added, so compute it and store none.
func (e Experiment) Fingerprint() string {
	data, _ := json.Marshal(e.Fields()) // they are JSON already
	return fmt.Sprintf("%x", sha256.Sum256(data))
}

// Fields returns the experiment by its names in run.json. Each setting
// that the method ignores has its default, so equal fields mean an equal experiment.
func (e Experiment) Fields() (fields map[string]json.RawMessage) {
	e.Settings, e.Repeats = e.used(), max(1, e.Repeats)
	data, _ := json.Marshal(e) // the settings in use are checked, so they hold no NaN
	_ = json.Unmarshal(data, &fields)
	return fields
}

// used returns the settings with the default in place of each that their method ignores.
// Those are not checked, and must neither spoil run.json nor keep a run from resuming.
func (e Experiment) used() search.Settings {
	e.Step = cmp.Or(e.Step, search.Line)
	return e.WithoutUnused(e.Style, e.builtFor())
}

// SettingsInEffect returns those that the method ran with. What is stored has the default for one that it fixes.
func (e Experiment) SettingsInEffect() search.Settings { return e.InEffect(e.builtFor()) }

func (e Experiment) builtFor() search.Method {
	if task.Planned(e.Method, e.Lang != "") {
		return e.Method
	}
	return ""
}

// differences describes each field in which now departs from was, by a format for its name and its two values.
func differences(was, now Experiment, format string) []string {
	if was.Method != now.Method { // their other settings do not compare
		return []string{fmt.Sprintf(format, "--method", strconv.Quote(string(was.Method)), strconv.Quote(string(now.Method)))}
	}
	if was.ServerModel != now.ServerModel { // nor do the hashes and the contexts
		return []string{fmt.Sprintf(format, "the model", was.modelOrigin(), now.modelOrigin())}
	}
	old, current := was.Whole().Fields(), now.Whole().Fields()
	either := maps.Clone(old)
	maps.Copy(either, current)
	var found []string
	for _, name := range slices.Sorted(maps.Keys(either)) {
		before, after := cmp.Or(string(old[name]), "unset"), cmp.Or(string(current[name]), "unset") // JSON leaves some out while they are zero
		switch {
		case before == after:
		case name == "prompts":
			found = append(found, "the prompts differ")
		case name == "context" && now.ServerModel != "":
			found = append(found, fmt.Sprintf(format, "the context of the server's slots", before, after))
		default:
			found = append(found, fmt.Sprintf(format, userName(name), before, after))
		}
	}
	return found
}

func (e Experiment) modelOrigin() string {
	if e.ServerModel == "" {
		return "a local file"
	}
	return fmt.Sprintf("a server's %q", e.ServerModel)
}

// userName returns the flag behind a field of run.json.
func userName(field string) string {
	switch field {
	case "task":
		return "the task"
	case "questions":
		return "the number of questions"
	case "answer":
		return "the answers' type or tolerance"
	case "layout", "columns":
		return "the data's " + field
	case "quantized_kv":
		return "whether --kv-type is q8_0"
	case "thinking":
		return "whether --think is search"
	case "regraded_from":
		return "the run that it regrades"
	}
	flag := "--" + strings.ReplaceAll(field, "_", "-")
	if file, ok := strings.CutSuffix(flag, "-sha256"); ok {
		return "the SHA-256 of " + file
	}
	return flag
}
