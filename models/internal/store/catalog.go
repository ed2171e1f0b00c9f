package store

import (
	"strings"

	"github.com/stepbeam/stepbeam/internal/install/download"
)

// catalog has the short names, each with its default quantization. A name
// without files could not be pinned, and is checked against what the Hub states.
var catalog = map[string]Ref{
	"smollm2-135m": {
		Repo: "HuggingFaceTB/SmolLM2-135M-Instruct", Quant: "q8_0", commit: "12fd25f77366fa6b3b4b768ec3050bf629380bac",
		files: []download.File{
			{Path: "config.json", Size: 861, Hash: "8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a"},
			{Path: "model.safetensors", Size: 269060552, Hash: "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c"},
			smolLM2Tokenizer, smolLM2TokenizerConfig,
		},
	},
	"smollm2-360m": {
		Repo: "HuggingFaceTB/SmolLM2-360M-Instruct", Quant: "q8_0", commit: "a10cc1512eabd3dde888204e902eca88bddb4951",
		files: []download.File{
			{Path: "config.json", Size: 846, Hash: "224f72354f10d617a359cc82ad15a3c96e866b9b2ffadb81997eeea9e88e22ee"},
			{Path: "model.safetensors", Size: 723674912, Hash: "e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e"},
			smolLM2Tokenizer, smolLM2TokenizerConfig,
		},
	},
	"smollm2-1.7b": {
		Repo: "HuggingFaceTB/SmolLM2-1.7B-Instruct", Quant: "q8_0", commit: "31b70e2e869a7173562077fd711b654946d38674",
		files: []download.File{
			{Path: "config.json", Size: 908, Hash: "994f50b16abb4ae00880baefe03c10260b5bd608d2bf586f7056ca05a534feea"},
			{Path: "model.safetensors", Size: 3422777952, Hash: "f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8"},
			smolLM2Tokenizer, smolLM2TokenizerConfig,
		},
	},
	"llama-2-13b":      {Repo: "meta-llama/Llama-2-13b-hf", Quant: "q4_0"},
	"llama-2-13b-chat": {Repo: "meta-llama/Llama-2-13b-chat-hf", Quant: "q4_0"},

	"all-MiniLM-L6-v2": {
		Repo: "sentence-transformers/all-MiniLM-L6-v2", Quant: embedderQuant, commit: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
		files: []download.File{
			{Path: "config.json", Size: 612, Hash: "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41"},
			{Path: "model.safetensors", Size: 90868376, Hash: "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"},
			{Path: "tokenizer.json", Size: 466247, Hash: "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037"},
			{Path: "modules.json", Size: 349, Hash: "84e40c8e006c9b1d6c122e02cba9b02458120b5fb0c87b746c41e0207cf642cf"},
			{Path: "sentence_bert_config.json", Size: 53, Hash: "fc1993fde0a95c24ec6c022539d41cf6e2f7c9721e5415d6fb6897472a9cd4b7"},
			miniLMPooling,
		},
	},
	"paraphrase-multilingual-MiniLM-L12-v2": {
		Repo: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", Quant: embedderQuant, commit: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
		files: []download.File{
			{Path: "config.json", Size: 645, Hash: "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e"},
			{Path: "model.safetensors", Size: 470641600, Hash: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"},
			{Path: "tokenizer.json", Size: 9081518, Hash: "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8"},
			{Path: "modules.json", Size: 229, Hash: "8f4b264b80206c830bebbdcae377e137925650a433b689343a63bdc9b3145460"},
			{Path: "sentence_bert_config.json", Size: 53, Hash: "70f4448f31320443fe3557cacea5abf2dcc4915dda8c80646bec9f3bb0aa5a1f"},
			miniLMPooling,
		},
	},
}

var (
	smolLM2Tokenizer       = download.File{Path: "tokenizer.json", Size: 2104556, Hash: "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c"}
	smolLM2TokenizerConfig = download.File{Path: "tokenizer_config.json", Size: 3764, Hash: "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df"}
	miniLMPooling          = download.File{Path: "1_Pooling/config.json", Size: 190, Hash: "4be450dde3b0273bb9787637cfbd28fe04a7ba6ab9d36ac48e92b11e350ffc23"}
)

// shortName returns the entry of the catalog for name. One with capitals may be written in
// any case. The others may not: "SmolLM2-135M" is the folder, or the import, of a different model.
func shortName(name string) (Ref, bool) {
	for short, ref := range catalog {
		if name == short || strings.EqualFold(name, short) && short != strings.ToLower(short) {
			ref.Name = short
			return ref, true
		}
	}
	return Ref{}, false
}
