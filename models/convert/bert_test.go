package convert_test

import (
	"slices"
	"testing"

	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
)

const poolingFile, limitFile = "1_Pooling/config.json", "sentence_bert_config.json"

func TestBERTKeepsItsPoolingAndItsLimit(t *testing.T) {
	for name, c := range map[string]struct {
		changes []edit
		pooling llamacpp.Pooling
		limit   int
	}{
		"as saved":           {nil, llamacpp.MeanPooling, 24},
		"older switches":     {[]edit{write(poolingFile, `{"pooling_mode_cls_token": true}`)}, llamacpp.FirstPooling, 24},
		"newer mode":         {[]edit{write(poolingFile, `{"pooling_mode": "lasttoken"}`)}, llamacpp.LastPooling, 24},
		"tokenizer's limit":  {[]edit{write(limitFile, "{}"), write("tokenizer_config.json", `{"model_max_length": 30}`)}, llamacpp.MeanPooling, 30},
		"past the positions": {[]edit{write(limitFile, `{"max_seq_length": 99}`)}, llamacpp.MeanPooling, 40},
		"plain transformers": {[]edit{remove("modules.json"), remove(limitFile), write("tokenizer_config.json", `{"model_max_length": 1e30}`)}, llamacpp.MeanPooling, 40},
	} {
		dir := testmodel.BERTCheckpoint(t)
		for _, change := range c.changes {
			change(t, dir)
		}
		if model := load(t, converted(t, dir, "q8_0")); model.Pooling() != c.pooling || model.TrainedLength() != c.limit {
			t.Errorf("%s: the pooling is %d and the limit %d, want %d and %d", name, model.Pooling(), model.TrainedLength(), c.pooling, c.limit)
		}
	}
}

func tokenizes(t *testing.T, dir, text string, want ...int32) {
	t.Helper()
	model := load(t, converted(t, dir, "f16"))
	tokens, err := model.Tokenize(text)
	before, after := model.Frame()
	if got := slices.Concat(before, tokens, after); err != nil || !slices.Equal(got, want) {
		t.Errorf("%q gives %v, %v; want %v", text, got, err, want)
	}
}

func TestWordPiece(t *testing.T) {
	start := func(letter rune) int32 { return 3 + 2*(letter-'!') }
	tokenizes(t, testmodel.BERTCheckpoint(t), "Aé #日", 1, start('a'), start('e')+1, start('#'), 0, 2)
}

// unigram has eight tokens, so most rows of the embedding only pad it. Its map of characters is empty.
const unigram = `{
	"added_tokens": [{"id": 0, "content": "<s>", "special": true}, {"id": 1, "content": "</s>", "special": true}, {"id": 2, "content": "<unk>", "special": true}],
	"normalizer": {"type": "Precompiled", "precompiled_charsmap": "AAAAAAA="},
	"pre_tokenizer": {"type": "Sequence", "pretokenizers": [{"type": "WhitespaceSplit"}, {"type": "Metaspace", "prepend_scheme": "always"}]},
	"post_processor": {"type": "TemplateProcessing", "single": [{"SpecialToken": {"id": "<s>"}}, {"Sequence": {}}, {"SpecialToken": {"id": "</s>"}}]},
	"model": {"type": "Unigram", "unk_id": 2, "vocab": [["<s>", 0], ["</s>", 0], ["<unk>", 0], ["▁", -1], ["a", -1], ["b", -1], ["▁a", -1.5], ["▁b", -9]]}
}`

func TestUnigram(t *testing.T) {
	dir := testmodel.BERTCheckpoint(t)
	write("tokenizer.json", unigram)(t, dir)
	tokenizes(t, dir, " a   b </s> [PAD9]", 0, 6, 3, 5, 3, 2, 3, 2, 1)
}

func TestBERTRefusals(t *testing.T) {
	for want, change := range map[string]edit{
		`"BertForMaskedLM"`:             configure(`"architectures":["BertForMaskedLM"]`),
		`activation "relu"`:             configure(`"hidden_act":"relu"`),
		"relative positions":            configure(`"position_embedding_type":"relative_key"`),
		"not a multiple":                configure(`"num_attention_heads":3`),
		"config.json implies [41 32]":   configure(`"max_position_embeddings":41`),
		"Transformer, Pooling, Dense":   replace("modules.json", "]", `,{"type":"models.Dense"}]`),
		`the modules ""`:                write("modules.json", "[]"),
		`folders "" and "../1_Pooling"`: replace("modules.json", "1_Pooling", "../1_Pooling"),
		"lacks " + poolingFile:          remove(poolingFile),
		`pooling "cls, mean"`:           replace(poolingFile, "false", "true"),
		`pooling "max"`:                 write(poolingFile, `{"pooling_mode":"max"}`),
		"no room for text":              write(limitFile, `{"max_seq_length":2}`),
		"a prompt before every text":    write("config_sentence_transformers.json", `{"default_prompt_name":"q","prompts":{"q":"query: "}}`),
		"lacks tokenizer.json":          remove("tokenizer.json"),
		`tokenizer is "BPE"`:            replace("tokenizer.json", `"WordPiece"`, `"BPE"`),
		"as BERT's does":                replace("tokenizer.json", "BertPreTokenizer", "Whitespace"),
		"as XLM-RoBERTa's does":         replace("tokenizer.json", `"WordPiece"`, `"Unigram"`),
		"one token before a text":       replace("tokenizer.json", `"single"`, `"pair"`),
		"the one for unknown words":     replace("tokenizer.json", `"unk_token":"[UNK]"`, `"unk_token":"<unk>"`),
	} {
		t.Run(want, func(t *testing.T) { refused(t, testmodel.BERTCheckpoint(t), change, want) })
	}
}
