package task

import (
	"cmp"
	"slices"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/search"
)

// fallbacks are the files whose prompts serve a task that lacks its own.
var fallbacks = map[answer.Type]string{
	answer.Numbers: "builtin/gsm8k.yaml",
	answer.Letters: "builtin/csqa.yaml",
	answer.YesNo:   "builtin/strategyqa.yaml",
	answer.Dates:   "builtin/date.yaml",
	answer.Texts:   "fallback/text.yaml",
	answer.Math:    "fallback/math.yaml",

	answer.YesNoMaybe: "builtin/xnli.yaml",
	answer.Quantities: "fallback/mixed.yaml",
	answer.Mixed:      "fallback/mixed.yaml",
}

// translatedLenders are the files whose examples serve --shots for a task that lacks its own.
var translatedLenders = map[answer.Type]string{
	answer.Numbers:    "builtin/mgsm.yaml",
	answer.Letters:    "builtin/xcopa.yaml",
	answer.YesNo:      "builtin/pawsx.yaml",
	answer.YesNoMaybe: "builtin/xnli.yaml",
}

// completed returns a copy of the task in a style, with what it lacks taken from
// the fallback for its type of answer. The style "" is the task's usual one.
func (t Task) completed(style search.Style, plan Plan) *Task {
	t.Style = cmp.Or(style, t.Style)
	if t.Style == "" && len(t.Examples) > 0 {
		t.Style = search.CoT
		if slices.ContainsFunc(t.Examples, func(e example) bool { return !blank(e.Program) }) {
			t.Style = search.PAL
		}
	}
	programs := layouts[t.Style].isProgram()
	if t.Answer.Type == "" { // there were no golds to infer it from
		t.Answer.Type = answer.Texts
		if programs {
			t.Answer.Type = answer.Numbers
		}
	}

	if name, ok := translatedLenders[t.Answer.Type]; ok && plan.shots > 0 {
		t.Examples = ownOr(t.Examples, loadEmbedded(name).Examples)
	}

	name := fallbacks[t.Answer.Type]
	if programs && t.Answer.Type == answer.Letters {
		name = "builtin/aqua.yaml"
	}
	fallback := loadEmbedded(name)
	t.Style = cmp.Or(t.Style, fallback.Style)
	own, other := t.Prompts, fallback.Prompts
	t.Prompts = instructions{
		PAL: cmp.Or(own.PAL, other.PAL), PoT: cmp.Or(own.PoT, other.PoT), CoT: cmp.Or(own.CoT, other.CoT),
		Direct: cmp.Or(own.Direct, other.Direct), Judge: cmp.Or(own.Judge, other.Judge),
	}
	t.Examples = ownOr(t.Examples, fallback.Examples)
	t.Examples = withBoxes(t.Examples, t.Answer)
	t.Judge.Programs, t.Judge.Prose = ownOr(t.Judge.Programs, fallback.Judge.Programs), ownOr(t.Judge.Prose, fallback.Judge.Prose)
	return &t
}

// withBoxes has each example that answers with an expression state it as the model is to.
func withBoxes(examples []example, kind answer.Kind) []example {
	examples = slices.Clone(examples)
	for i, e := range examples {
		if gold, ok := kind.Rule(nil).FromGold(e.Answer); ok && kind.Symbolic(e.Options) {
			examples[i].Answer = `$\boxed{` + gold + `}$`
		}
	}
	return examples
}

func ownOr[T any](own, other []T) []T {
	if own == nil {
		return other
	}
	return own
}
