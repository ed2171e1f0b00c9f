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
	"smollm3-3b": {
		Repo: "HuggingFaceTB/SmolLM3-3B", Quant: "q8_0", commit: "fcdab600285a1a9288ed2b08a38e2499bb9cca79",
		files: []download.File{
			{Path: "config.json", Size: 1915, Hash: "c72b1031274ff4626e434d0019e88e95a767460135db9ee492eb80652b786af1"},
			{Path: "model.safetensors.index.json", Size: 26899, Hash: "e3a7254c086c4a78f95ad5864f435d165ffed1ed8998326ce5107b4423c15b76"},
			{Path: "model-00001-of-00002.safetensors", Size: 4966315264, Hash: "e5eed4113a925264c33e3cdf76cd9f547c06a207ef2270914a7274a2bf685ffd"},
			{Path: "model-00002-of-00002.safetensors", Size: 1183919744, Hash: "6c3ad90646457295723e4da5ee8afac47006e20407b122df5174693dd8d68a43"},
			{Path: "tokenizer.json", Size: 17208819, Hash: "7b6a500b662a34eb3f0374db856ba4ad7de4c81040571d78dc0d357238930005"},
			{Path: "tokenizer_config.json", Size: 50387, Hash: "59a64b39f05ee0acf7479bbccf99a44d9e481c1a4a494eb03838ae3c35eb29be"},
			{Path: "chat_template.jinja", Size: 5572, Hash: "a67c8ce5792ac7cabbdd2c00d55bcea8e5f634408502ac27473e5a02366cab39"},
		},
	},

	"llama-2-13b":            {Repo: "meta-llama/Llama-2-13b-hf", Quant: "q4_0"},
	"llama-2-13b-chat":       {Repo: "meta-llama/Llama-2-13b-chat-hf", Quant: "q4_0"},
	"llama-3.1-8b":           {Repo: "meta-llama/Llama-3.1-8B", Quant: "q8_0"},
	"llama-3.1-8b-instruct":  {Repo: "meta-llama/Llama-3.1-8B-Instruct", Quant: "q8_0"},
	"llama-3.1-70b":          {Repo: "meta-llama/Llama-3.1-70B", Quant: "q4_0"},
	"llama-3.1-70b-instruct": {Repo: "meta-llama/Llama-3.1-70B-Instruct", Quant: "q4_0"},

	"qwen2.5-0.5b": {Repo: "Qwen/Qwen2.5-0.5B-Instruct", Quant: "q8_0"},
	"qwen2.5-1.5b": {Repo: "Qwen/Qwen2.5-1.5B-Instruct", Quant: "q8_0"},
	"qwen2.5-3b":   {Repo: "Qwen/Qwen2.5-3B-Instruct", Quant: "q8_0"},
	"qwen2.5-7b":   {Repo: "Qwen/Qwen2.5-7B-Instruct", Quant: "q8_0"},
	"qwen2.5-14b":  {Repo: "Qwen/Qwen2.5-14B-Instruct", Quant: "q4_0"},
	"qwen2.5-32b":  {Repo: "Qwen/Qwen2.5-32B-Instruct", Quant: "q4_0"},

	"qwen3-0.6b": {Repo: "Qwen/Qwen3-0.6B", Quant: "q8_0"},
	"qwen3-1.7b": {Repo: "Qwen/Qwen3-1.7B", Quant: "q8_0"},
	"qwen3-4b":   {Repo: "Qwen/Qwen3-4B", Quant: "q8_0"},
	"qwen3-8b":   {Repo: "Qwen/Qwen3-8B", Quant: "q8_0"},
	"qwen3-14b":  {Repo: "Qwen/Qwen3-14B", Quant: "q4_0"},
	"qwen3-32b":  {Repo: "Qwen/Qwen3-32B", Quant: "q4_0"},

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
