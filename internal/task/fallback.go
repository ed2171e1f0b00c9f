package task

import (
	"cmp"
	"slices"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/search"
)

// lenders are the files whose prompts serve a task that lacks its own.
var lenders = map[answer.Type]string{
	answer.Numbers: "builtin/gsm8k.yaml",
	answer.Letters: "builtin/csqa.yaml",
	answer.YesNo:   "builtin/strategyqa.yaml",
	answer.Dates:   "builtin/date.yaml",
	answer.Texts:   "lent/text.yaml",
	answer.Math:    "lent/math.yaml",

	answer.YesNoMaybe: "builtin/xnli.yaml",
}

// translatedLenders are the files whose examples serve --shots for a task that lacks its own.
var translatedLenders = map[answer.Type]string{
	answer.Numbers:    "builtin/mgsm.yaml",
	answer.Letters:    "builtin/xcopa.yaml",
	answer.YesNo:      "builtin/pawsx.yaml",
	answer.YesNoMaybe: "builtin/xnli.yaml",
}

// completed returns a copy of the task in a style, with what it lacks borrowed from
// the lender for its type of answer. The style "" is the task's usual one.
func (t Task) completed(style search.Style, plan Plan) (*Task, error) {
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
		lender, err := loadEmbedded(name)
		if err != nil {
			return nil, err
		}
		t.Examples = ownOrLent(t.Examples, lender.Examples)
	}

	name := lenders[t.Answer.Type]
	if programs && t.Answer.Type == answer.Letters {
		name = "builtin/aqua.yaml"
	}
	lender, err := loadEmbedded(name)
	if err != nil {
		return nil, err
	}
	t.Style = cmp.Or(t.Style, lender.Style)
	own, lent := t.Prompts, lender.Prompts
	t.Prompts = instructions{
		PAL: cmp.Or(own.PAL, lent.PAL), PoT: cmp.Or(own.PoT, lent.PoT), CoT: cmp.Or(own.CoT, lent.CoT),
		Direct: cmp.Or(own.Direct, lent.Direct), Judge: cmp.Or(own.Judge, lent.Judge),
	}
	t.Examples = ownOrLent(t.Examples, lender.Examples)
	t.Examples = withBoxes(t.Examples, t.Answer)
	t.Judge.Programs, t.Judge.Prose = ownOrLent(t.Judge.Programs, lender.Judge.Programs), ownOrLent(t.Judge.Prose, lender.Judge.Prose)
	return &t, nil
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

func ownOrLent[T any](own, lent []T) []T {
	if own == nil {
		return lent
	}
	return own
}
