package llamacpp

const (
	templateKey = "tokenizer.chat_template"
	tokensKey   = "tokenizer.ggml.tokens"
	bosKey      = "tokenizer.ggml.bos_token_id"
	eosKey      = "tokenizer.ggml.eos_token_id"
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
