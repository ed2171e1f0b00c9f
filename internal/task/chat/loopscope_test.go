package chat

import (
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
)

func TestALoopForgetsWhatItsLastRoundSet(t *testing.T) {
	for template, want := range map[string]string{
		`{% set x = 'a' %}{% for i in [1, 2] %}{% if i == 1 %}{% set x = 'b' %}{% endif %}{{ x }}{% endfor %}{{ x }}`: "baa",
		`{% for i in [1, 2] %}{{ 'old' if x is defined else 'new' }}{% set x = i %}{% endfor %}`:                      "newnew",
		`{% for i in [1, 2] %}{% set x = i %}{% for j in [3, 4] %}{{ x }}{% set x = j %}{% endfor %}{% endfor %}`:     "1122",
		`{% for i in [1, 2] %}{% set i = i + 1 %}{{ i }}{% endfor %}`:                                                 "23",
		`{% set n = namespace(x=0) %}{% for i in [1, 2] %}{% set n.x = n.x + i %}{% endfor %}{{ n.x }}`:               "3",
		"a \n{%- for i in [1, 2] -%}\n b{{ x }}{% set x = i %}{% endfor %}":                                           "abb",
		"a\n  {% for i in [1, 2] %}\n b{{ x }}{% set x = i %}{% endfor %}":                                            "a\n b b",
	} {
		testkit.Equal(t, job{Source: Source{Text: template}, Conversations: []conversation{{}}}.run(), outcome{Texts: []string{want}})
	}
}
