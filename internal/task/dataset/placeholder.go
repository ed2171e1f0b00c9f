package dataset

import "regexp"

var (
	sureBlank     = regexp.MustCompile(`^[(\[<]?(?i:#?n ?/ ?a|n\. ?a\.?|k\. ?a\.|#nv|<na>|tbd|not (?:available|applicable))\.?[)\]>]?$|^\\N$`)
	likelyBlank   = regexp.MustCompile(`^\(?(?:NA|na|NaT|(?i:nan|null|nil|none|todo|tba|missing)|[-–—]+|\?+)\)?$`)
	failedFormula = regexp.MustCompile(`^#(?:DIV/0!|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!|ERROR!)$`)
)

// HasPlaceholder reports whether the gold, as the file has it, is what people and programs write where they have none.
// It is not sure for those that may answer a question in free text, as None may. One of the options is no placeholder.
func (q Question) HasPlaceholder() (has, sure bool) {
	if q.Choice > 0 || len(q.Gold) > len("(not applicable.)") || find(q.Options, q.Gold) >= 0 {
		return false, false
	}
	sure = sureBlank.MatchString(q.Gold)
	return sure || likelyBlank.MatchString(q.Gold) || failedFormula.MatchString(q.Gold), sure
}
