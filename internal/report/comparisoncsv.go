package report

import (
	"slices"
	"strconv"
	"strings"

	"github.com/stepbeam/stepbeam/internal/report/compare"
)

const (
	armColumns = "name,group,task,method,model,dirs,seeds,finished,questions,independent_questions,graded,correct," +
		"accuracy,ci95_low,ci95_high,paper_tokens,computed_tokens,seconds,frontier"
	comparisonColumns = "baseline,shared_questions,wins,losses,difference,difference_low,difference_high,p_value,p_holm,verdict,questions_needed,cost_ratio"
)

// ComparisonCSVStart is how every [ComparisonCSV] starts.
const ComparisonCSVStart = byteOrderMark + "name,group,task,method,"

// ComparisonCSV returns a record for each arm, with its comparisons.
func ComparisonCSV(r *compare.Report) []byte {
	paired := strings.Split(comparisonColumns, ",")
	header := slices.Concat(strings.Split(armColumns, ","), paired)
	for _, column := range paired {
		header = append(header, "nearest_cost_"+column)
	}
	table := [][]string{append(header, "rules_out", "nearest_cost_rules_out", "evaluated_tokens", "old_costs")}
	categories, counts := categoriesOf(r.Arms)
	for _, category := range categories {
		table[0] = append(table[0], "accuracy: "+category)
	}
	for i, a := range r.Arms {
		usual, nearest := make([]string, len(paired)), make([]string, len(paired))
		var usualRulesOut, nearestRulesOut *float64
		for _, c := range r.Comparisons {
			if c.Ours == a && c.NearestCost {
				nearest, nearestRulesOut = comparisonFields(c), c.RulesOut
			} else if c.Ours == a {
				usual, usualRulesOut = comparisonFields(c), c.RulesOut
			}
		}
		table = append(table, slices.Concat(armFields(a), usual, nearest, []string{
			optional(usualRulesOut, decimal), optional(nearestRulesOut, decimal), optional(a.Evaluated, decimal), strconv.Itoa(a.OldCosts),
		}))
		for _, category := range categories {
			table[i+1] = append(table[i+1], optional(counts[category][i].Accuracy, decimal))
		}
	}
	return spreadsheet(table)
}

func armFields(a *compare.Arm) []string {
	var seeds []string
	for _, seed := range a.Seeds {
		seeds = append(seeds, strconv.FormatUint(seed, 10))
	}
	var low, high *float64
	if a.CI95 != nil {
		low, high = &a.CI95[0], &a.CI95[1]
	}
	return []string{
		a.Name, a.Group, a.Task, string(a.Method), a.Model, strings.Join(a.Dirs, "\n"), strings.Join(seeds, " "), strconv.FormatBool(a.Finished),
		strconv.Itoa(a.Questions), strconv.Itoa(a.Independent), strconv.Itoa(a.Graded), strconv.Itoa(a.Correct),
		optional(a.Accuracy, decimal), optional(low, decimal), optional(high, decimal),
		optional(a.Cost.PaperTokens, decimal), optional(a.Cost.ComputedTokens, decimal), optional(a.Cost.Seconds, decimal),
		optional(a.Frontier, strconv.FormatBool),
	}
}

func comparisonFields(c compare.Comparison) []string {
	return []string{
		c.Baseline, strconv.Itoa(c.Questions), strconv.Itoa(c.Wins), strconv.Itoa(c.Losses),
		decimal(c.Mean), decimal(c.CI95[0]), decimal(c.CI95[1]),
		strconv.FormatFloat(c.P, 'g', 4, 64), strconv.FormatFloat(c.HolmP, 'g', 4, 64),
		string(c.Verdict), optional(c.QuestionsNeeded, strconv.Itoa), optional(c.CostRatio, decimal),
	}
}

// decimal writes no exponent, with which [inert] would not know a negative number.
func decimal(value float64) string { return strconv.FormatFloat(value, 'f', 6, 64) }

func optional[T any](value *T, format func(T) string) string {
	if value == nil {
		return ""
	}
	return format(*value)
}
