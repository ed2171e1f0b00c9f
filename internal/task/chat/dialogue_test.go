package chat

import "testing"

func TestADialogueDropsNoMessage(t *testing.T) {
	const (
		rest       = `[{{ m.role }}]{{ m.content | trim }}{% endfor %}{% if add_generation_prompt %}[assistant]{% endif %}`
		takesAll   = `{% for m in messages %}` + rest
		noSystem   = `{% for m in messages if m.role != "system" %}` + rest
		leavesOpen = takesAll + `{% if add_generation_prompt %}<think>{% endif %}`
	)
	for _, c := range []struct {
		template, want string
		messages       []Message
	}{
		{takesAll, "[system]a\n\nb[user]c\n\nd[assistant]", []Message{{System, "a"}, {System, "b"}, {User, " c"}, {System, "d"}}},
		{takesAll, "[user][assistant]a[user]b[assistant]c\n", []Message{{Assistant, "a"}, {User, "b"}, {Assistant, "c\n"}}},
		{takesAll, "[user]a[assistant]", []Message{{System, "a"}}},
		{noSystem, "[user]a\n\nb[assistant]", []Message{{System, "a"}, {User, "b"}}},
		{leavesOpen, "[system]a[user]b[assistant]<think></think>\n\n", []Message{{System, "a"}, {User, "b"}}},
	} {
		template, err := Parse(Source{Text: c.template})
		if err != nil {
			t.Fatal(err)
		}
		if got, err := template.Dialogue().Prompt(c.messages); err != nil || got.String() != c.want || got.Preamble != 0 {
			t.Errorf("%q: got %q with a preamble of %d, %v; want %q", c.messages, got.String(), got.Preamble, err, c.want)
		}
	}
}
