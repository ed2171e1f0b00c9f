package compare

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

var (
	// circumstances matter to every method, so they are named if any two arms of a task differ in them.
	circumstances = []string{"model", "style", "lang", "chat", "thinking", "limit", "subset", "shuffle_options", "quantized_kv", "no_reuse", "deterministic"}
	// tieBreakers mostly follow from other fields, so they are named only where nothing else differs.
	tieBreakers = []string{
		"repeats", "context", "model_sha256", "judge_model_sha256", "scorer_sha256", "server_model", "data_sha256",
		"answer", "regraded_from", "prompts", "layout", "columns", "questions", "dir",
	}
)

// name calls each arm by its method and the settings that tell it from others. Any field of
// run.json that is not listed above is a method's own, and counts only among that method's arms.
func name(arms []*Arm) {
	traits := map[*Arm]map[string]string{}
	for _, a := range arms {
		traits[a] = a.traits()
	}
	// distinction is what to add to an arm's name, if one of its peers differs from it in a field.
	distinction := func(a *Arm, field string, isPeer func(*Arm) bool) string {
		if traits[a][field] == "" || !slices.ContainsFunc(arms, func(b *Arm) bool { return isPeer(b) && traits[b][field] != traits[a][field] }) {
			return ""
		}
		return " " + traits[a][field]
	}
	for _, a := range arms {
		sameTask := func(b *Arm) bool { return b.Task == a.Task }
		a.Name = oneLine(string(a.Method))
		if slices.ContainsFunc(arms, func(b *Arm) bool { return !sameTask(b) }) {
			a.Name = oneLine(a.Task) + " " + a.Name
		}
		if a.Derived {
			a.Name += " derived"
		}
		for _, field := range slices.Sorted(maps.Keys(traits[a])) {
			if field == "shard" || field == "scorer" { // even alone, it must not pass for the whole, or for the usual
				a.Name += " " + traits[a][field]
			} else if !slices.Contains(circumstances, field) && !slices.Contains(tieBreakers, field) {
				a.Name += distinction(a, field, func(b *Arm) bool { return sameTask(b) && b.Method == a.Method })
			}
		}
		for _, field := range circumstances {
			a.Name += distinction(a, field, sameTask)
		}
	}
	for _, field := range tieBreakers {
		additions := make([]string, len(arms))
		for i, a := range arms {
			additions[i] = distinction(a, field, func(b *Arm) bool { return b.Name == a.Name })
		}
		for i, a := range arms {
			a.Name += additions[i]
		}
	}
	uses := map[string]int{}
	for _, a := range arms {
		if uses[a.Name]++; uses[a.Name] > 1 {
			a.Name += fmt.Sprintf(" (copy %d)", uses[a.Name])
		}
	}
}

// traits words each field as it would be in a name. One that is unset gets "".
func (a *Arm) traits() map[string]string {
	traits := map[string]string{}
	for field, value := range a.fields {
		traits[field] = trait(field, value)
	}
	for field, text := range map[string]string{
		"model": a.Model, "judge": fileName(a.environment().JudgeModel), "dir": a.runs[0].Path(),
	} {
		if text != "" {
			traits[field] = field + "=" + oneLine(text)
		}
	}
	return traits
}

func trait(field string, value json.RawMessage) string {
	const hashLength, shownOfAHash = 2 * sha256.Size, 6
	flag := strings.ReplaceAll(strings.TrimSuffix(field, "_sha256"), "_", "-")
	var decoded any
	_ = json.Unmarshal(value, &decoded) // it was just encoded
	switch decoded := decoded.(type) {
	case nil:
		return ""
	case bool:
		if decoded {
			return flag
		}
		return ""
	case float64:
		if decoded == 0 && slices.Contains(circumstances, field) {
			return ""
		}
		return flag + "=" + string(value)
	case string:
		if decoded == "" {
			return ""
		} else if len(decoded) == hashLength && strings.Trim(decoded, "0123456789abcdef") == "" {
			decoded = decoded[:shownOfAHash]
		}
		return flag + "=" + oneLine(decoded)
	default: // such as the prompts, which are too long to show
		return fmt.Sprintf("%s=%.*x", flag, shownOfAHash/2, sha256.Sum256(value))
	}
}

// fileName shortens a model that was given by its path.
func fileName(model string) string {
	if strings.HasSuffix(model, ".gguf") || filepath.IsAbs(model) {
		return cmp.Or(strings.TrimSuffix(filepath.Base(model), ".gguf"), model)
	}
	return model
}
