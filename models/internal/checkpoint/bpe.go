package checkpoint

// loadBPE reads a byte-level tokenizer.
func (v *Vocab) loadBPE(t *tokenizerJSON) error {
	ids, err := t.bpeVocab()
	if err != nil {
		return err
	}
	if v.Model, v.PreTokenizer = "gpt2", t.llamaName(); v.PreTokenizer == "" {
		return Unsupported("a tokenizer whose pre-tokenizer is not that of GPT-2, SmolLM, Llama 3, Qwen or Mistral")
	}
	// llama.cpp does not apply Qwen's NFC, but nearly all text is in that form already.
	if t.Normalizer != nil && t.Normalizer.Type != "NFC" {
		return Unsupported("a byte-level tokenizer with the normalizer %.40q", t.Normalizer.Type)
	}
	for _, step := range t.PostProcessor.steps() {
		if step.Type != "" && step.Type != "ByteLevel" && step.Type != "TemplateProcessing" {
			return Unsupported("a tokenizer with the post-processor %.40q", step.Type)
		}
	}
	v.AddBOS, v.addBOSIsFinal = t.PostProcessor.addsBOS()

	for text, id := range ids {
		if err := v.set(id, text, normalToken); err != nil {
			return err
		}
	}
	for _, m := range t.Model.Merges {
		v.Merges = append(v.Merges, string(m))
	}
	return nil
}

// The patterns by which tokenizers split a text before they merge its bytes.
const (
	contractionOrWord = `(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+`
	spaces            = `\s*[\r\n]+|\s+(?!\S)|\s+`
	notWord           = `[^\r\n\p{L}\p{N}]?`
	upper, lower      = `[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]`, `[\p{Ll}\p{Lm}\p{Lo}\p{M}]`

	llama3Split = contractionOrWord + `|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|` + spaces
	qwenSplit   = contractionOrWord + `|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n]*|` + spaces
	tekkenSplit = notWord + upper + `*` + lower + `+|` + notWord + upper + `+` + lower + `*|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n/]*|` + spaces
)

// A splitting is all that llama.cpp derives from the name of a pre-tokenizer.
type splitting struct {
	pattern      string // one of those above, or the stage that comes before GPT-2's split
	ignoreMerges bool   // a word that is a token is taken whole
}

var llamaNames = map[splitting]string{
	{"", false}:          "gpt-2",
	{"Digits", false}:    "smollm",
	{llama3Split, true}:  "llama-bpe",
	{llama3Split, false}: "smaug-bpe",
	{qwenSplit, false}:   "qwen2",
	{tekkenSplit, true}:  "tekken",
}

// llamaName returns llama.cpp's name for the pre-tokenizer, or "" if we know none.
// A GGUF holds only this name, and a wrong one would split text differently
// without any error.
func (t *tokenizerJSON) llamaName() string {
	steps := t.PreTokenizer.steps()
	if len(steps) == 0 || len(steps) > 2 {
		return ""
	}
	first, last := steps[0], steps[len(steps)-1]
	splitsLikeGPT2 := last.UseRegex == nil || *last.UseRegex
	switch whole := t.Model.IgnoreMerges; {
	case last.Type != "ByteLevel" || last.AddPrefixSpace:
	case splitsLikeGPT2 && len(steps) == 1:
		return llamaNames[splitting{"", whole}]
	case splitsLikeGPT2 && first.Type == "Digits" && first.IndividualDigits:
		return llamaNames[splitting{first.Type, whole}]
	case !splitsLikeGPT2 && first.Type == "Split" && first.Behavior == "Isolated" && !first.Invert && first.Pattern.Regex != "":
		return llamaNames[splitting{first.Pattern.Regex, whole}]
	}
	return ""
}
