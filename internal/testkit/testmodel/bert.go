package testmodel

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
)

// BERTCheckpoint writes a tiny embedder with seeded random weights, laid out as
// sentence-transformers saves one, and returns the folder. It takes the mean and
// cuts at 24 tokens. Its WordPiece vocabulary is [UNK], [CLS], [SEP], and then
// each ASCII character from "!" on, first as a word's start and then as its continuation.
func BERTCheckpoint(tb testing.TB) string {
	vocab := object{}
	var added []object
	for id, text := range []string{"[UNK]", "[CLS]", "[SEP]"} {
		vocab[text], added = id, append(added, object{"id": id, "content": text, "special": true})
	}
	for letter := '!'; letter <= '~'; letter++ {
		id := len(vocab)
		vocab[string(letter)], vocab["##"+string(letter)] = id, id+1
	}
	special := func(text string) object { return object{"SpecialToken": object{"id": text}} }
	dir := tb.TempDir()
	writeJSON(tb, dir, "tokenizer.json", object{
		"added_tokens":   added,
		"normalizer":     object{"type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true, "lowercase": true},
		"pre_tokenizer":  object{"type": "BertPreTokenizer"},
		"post_processor": object{"type": "TemplateProcessing", "single": []object{special("[CLS]"), {"Sequence": object{"id": "A"}}, special("[SEP]")}},
		"model":          object{"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##", "vocab": vocab},
	})
	writeJSON(tb, dir, "modules.json", []object{
		{"path": "", "type": "sentence_transformers.models.Transformer"},
		{"path": "1_Pooling", "type": "sentence_transformers.models.Pooling"},
	})
	writeJSON(tb, dir, "sentence_bert_config.json", object{"max_seq_length": 24})
	check(tb, os.Mkdir(filepath.Join(dir, "1_Pooling"), 0o755))
	writeJSON(tb, dir, "1_Pooling/config.json", object{"pooling_mode_cls_token": false, "pooling_mode_mean_tokens": true})
	writeBERT(tb, dir, len(vocab))
	return dir
}

func writeBERT(tb testing.TB, dir string, vocabSize int) {
	const positions = 40
	hidden := narrow.hidden
	writeJSON(tb, dir, "config.json", object{
		"architectures": []string{"BertModel"}, "model_type": "bert", "vocab_size": vocabSize, "max_position_embeddings": positions,
		"hidden_size": hidden, "intermediate_size": 2 * hidden, "num_attention_heads": narrow.heads, "num_hidden_layers": layers,
	})
	shapes := map[string][]int{
		"embeddings.word_embeddings.weight":       {vocabSize, hidden},
		"embeddings.position_embeddings.weight":   {positions, hidden},
		"embeddings.token_type_embeddings.weight": {2, hidden},
	}
	biased := func(name string, shape ...int) { shapes[name+".weight"], shapes[name+".bias"] = shape, shape[:1] }
	biased("embeddings.LayerNorm", hidden)
	biased("pooler.dense", hidden, hidden)
	for layer := range layers {
		prefix := fmt.Sprintf("encoder.layer.%d.", layer)
		for _, name := range []string{"self.query", "self.key", "self.value", "output.dense"} {
			biased(prefix+"attention."+name, hidden, hidden)
		}
		biased(prefix+"attention.output.LayerNorm", hidden)
		biased(prefix+"intermediate.dense", 2*hidden, hidden)
		biased(prefix+"output.dense", hidden, 2*hidden)
		biased(prefix+"output.LayerNorm", hidden)
	}
	writeShard(tb, filepath.Join(dir, "model.safetensors"), shapes, narrow.exponent, rand.New(rand.NewPCG(1, 2)))
}
