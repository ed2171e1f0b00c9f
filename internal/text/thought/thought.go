// Package thought knows how thinking models mark the reasoning that comes before their reply.
// Every function takes time linear in its text.
package thought

import "strings"

// Marks enclose a thought.
type Marks struct {
	Open, Close string
	// Lead and Gap are the white space that models write after Open and after Close.
	Lead, Gap string
	// Reply, if not empty, must start a reply that is to have no thought.
	Reply string
}

const finalChannel = "<|channel|>final<|message|>"

// families has the marks of Qwen, DeepSeek-R1 and most others, and then of gpt-oss, Gemma 4 and Seed-OSS.
var families = []Marks{
	{Open: "<think>", Close: "</think>", Lead: "\n", Gap: "\n\n"},
	{Open: "<|channel|>analysis<|message|>", Close: "<|end|><|start|>assistant" + finalChannel, Reply: finalChannel},
	{Open: "<|channel>thought", Close: "<channel|>", Lead: "\n"},
	{Open: "<seed:think>", Close: "</seed:think>"},
}

// MarksOf returns the marks that a chat template mentions.
func MarksOf(template string) (_ Marks, found bool) {
	for _, m := range families {
		if strings.Contains(template, m.Open) || strings.Contains(template, m.Close) {
			return m, true
		}
	}
	return Marks{}, false
}

// Last finds the last mark in a text. It returns where that ends and whether it opens a
// thought, or with no mark 0 and before, which says whether one was open before the text.
func Last(text string, before bool) (end int, open bool) {
	if open = before; !strings.Contains(text, "<") {
		return 0, open
	}
	for _, m := range families {
		for _, mark := range []string{m.Open, m.Close} {
			if at := strings.LastIndex(text[end:], mark); at >= 0 {
				end, open = end+at+len(mark), mark == m.Open
			}
		}
	}
	return end, open
}

// Reply returns what an output says after its thinking: all of it if there is none, and
// nothing if a thought never closes. The opening mark may have been in the prompt.
func Reply(output string) string {
	end, open := Last(output, false)
	if open {
		return ""
	}
	return output[end:]
}

var unmarker = func() *strings.Replacer {
	var pairs []string
	for _, m := range families {
		pairs = append(pairs, m.Open+m.Lead, "", m.Open, "", m.Close, "\n")
	}
	return strings.NewReplacer(pairs...)
}()

// Unmarked returns a text without its marks, so that it opens no thought in another prompt.
func Unmarked(text string) string {
	text = unmarker.Replace(text)
	if end, _ := Last(text, false); end > 0 { // taking one mark out has put another together
		return strings.ReplaceAll(text, "<", "< ")
	}
	return text
}
