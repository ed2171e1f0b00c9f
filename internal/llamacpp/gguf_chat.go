package llamacpp

const (
	templateKey = "tokenizer.chat_template"
	tokensKey   = "tokenizer.ggml.tokens"
	bosKey      = "tokenizer.ggml.bos_token_id"
	eosKey      = "tokenizer.ggml.eos_token_id"
)

// ReadChatTemplate returns a GGUF's default Jinja chat template and the texts of
// its BOS and EOS tokens. Each is "" where the file has none. Like [CheckGGUF],
// it reads only the header, and in Go.
func ReadChatTemplate(path string) (text, bos, eos string, err error) {
	err = readHeader(path, func(m *metadataReader) {
		text = m.textOf(templateKey)
		bos, eos = m.token(bosKey), m.token(eosKey)
	})
	if err != nil {
		return "", "", "", err
	}
	return text, bos, eos, nil
}

// token returns the text of the token whose id is the value of key.
func (m *metadataReader) token(key string) string {
	if !m.seek(key, ggufUint32) {
		return ""
	}
	return m.tokenAt(m.uint(4))
}

func (m *metadataReader) tokenAt(id uint64) string {
	if !m.seek(tokensKey, ggufArray, ggufString) || id >= m.uint(8) { // llama.cpp too ignores an id out of range
		return ""
	}
	for ; id > 0 && m.err == nil; id-- {
		m.skip(m.uint(8))
	}
	return m.text(tokensKey)
}
