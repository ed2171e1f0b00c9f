package llamacpp

const (
	templateKey     = "tokenizer.chat_template"
	preTokenizerKey = "tokenizer.ggml.pre"
	tokensKey       = "tokenizer.ggml.tokens"
	bosKey          = "tokenizer.ggml.bos_token_id"
	eosKey          = "tokenizer.ggml.eos_token_id"
)

// ReadChatTemplate returns a GGUF's default Jinja chat template and the texts of
// its BOS and EOS tokens. Each is "" where the file has none. Like [CheckGGUF],
// it reads only headers.
func ReadChatTemplate(path string) (text, bos, eos string, err error) {
	err = readGGUF(path, func(h *header, _ []storedTensor) {
		text = h.text(templateKey)
		bos, eos = h.specialToken(bosKey), h.specialToken(eosKey)
	})
	if err != nil {
		return "", "", "", err
	}
	return text, bos, eos, nil
}

// specialToken returns the text of the token whose id is the value of key.
func (h *header) specialToken(key string) string {
	if _, ok := h.findAs(key, ggufUint32); !ok {
		return ""
	}
	return h.token(h.number(key, 0))
}

// Llama 3's vocabulary is known by this token.
const llama3EndOfTurn, llama3EndOfTurnID = "<|eot_id|>", 128009

// checkPreTokenizer looks for a byte-level vocabulary that does not say how to split a text
// before merging. llama.cpp then takes a generic rule, which is no model's own.
// It returns the right pre-tokenizer if the vocabulary gives that away, and otherwise a warning.
func checkPreTokenizer(path string) (filler string, warnings []string, err error) {
	err = readGGUF(path, func(h *header, _ []storedTensor) {
		switch pre := h.text(preTokenizerKey); {
		case pre != "" && pre != "default", h.text("tokenizer.ggml.model") != "gpt2":
		case h.text(architectureKey) == "llama" && h.token(llama3EndOfTurnID) == llama3EndOfTurn:
			filler = "llama-bpe"
		default:
			warnings = []string{"the GGUF names no pre-tokenizer (" + preTokenizerKey + "), so text may be split otherwise than in training, " +
				"which lowers accuracy; use a newer conversion of this model"}
		}
	})
	return filler, warnings, err
}

// TokenizerWarnings says where llama.cpp must guess how the GGUF at path tokenizes.
// Like [CheckGGUF], it reads only headers.
func TokenizerWarnings(path string) ([]string, error) {
	_, warnings, err := checkPreTokenizer(path)
	return warnings, err
}
