package models

import (
	"fmt"
	"strings"
)

// ExplainLoadFailure adds, to llama.cpp's refusal of m, what m's origin says of the cause.
// Ollama publishes some models in layouts that it repairs at each load.
func (m Model) ExplainLoadFailure(err error) error {
	if err == nil || !strings.HasPrefix(m.Name, "ollama:") {
		return err
	}
	return fmt.Errorf("%s is probably in Ollama's own layout, which llama.cpp does not read; "+
		"name a GGUF of this model on the Hugging Face Hub instead, as hf:OWNER/REPO:QUANT (%w)", m.Name, err)
}
