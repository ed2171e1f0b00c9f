// Package session turns a user's options into loaded models, a scorer and a solver.
//
// [Options] are filled in through their table, by a command line or a sweep's file alike. [Options.SetUp]
// completes them for a task and fetches what they name, and [Setup.Start] loads it.
package session

import (
	"fmt"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/llamacpp/kernels"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/search"
)

// Options are all that a user can say about solving questions. Each has an entry in [AllOptions].
type Options struct {
	search.Settings
	task.Selection
	Use

	ShuffleOptions bool
	AnswerType     answer.Type
	Tolerance      float64

	Preset, Scorer                 string
	Style                          search.Style
	Verdict                        task.Verdict
	VerdictQuestion, VerdictLabels string
	ScorerProgram                  string
	ScorerTimeout                  int // seconds
	Think                          task.Think
	Experts                        string
	Shots                          int
	Chat, PrintPrompts, Unconfined bool

	Model, JudgeModel, Server, KVType, Kernels string
	Context, Threads, GPULayers, SnapshotGiB   int
	NoReuse, Deterministic                     bool

	Parallel, Repeats  int
	Roscoe, KeepStates bool
	Embedder           string

	chosen NamedScorer // the zero value until --scorer has been opened
	given  []string    // copies share it, so it is never changed in place
}

// Use is what a command makes of the options, beyond giving them to one method.
type Use struct {
	AlsoUsed       []string // options that the command reads itself, whatever the method
	SeveralMethods bool     // so one that contradicts a method may be meant for another
	ForRequests    bool     // they are defaults, and a request may choose another method
	Shard          run.Shard
	MostContext    int   // where Context is 0; 0 for the usual
	Pool           *Pool // nil unless several sessions share their models
}

// Defaults returns the options of a user who gives none.
func Defaults() Options {
	return Options{
		Settings: search.DefaultSettings(), Verdict: task.LongVerdict, Think: task.ThinkOff, ScorerTimeout: 120,
		Model: "smollm2-1.7b", KVType: "f16", Kernels: kernels.Auto, SnapshotGiB: 8, Repeats: 1,
	}
}

// The groups of options, besides those of [search.AllSettings].
const (
	Questions = "Questions"
	Columns   = "Columns"
	Answers   = "Answers"
	Prompts   = "Prompts"
	Models    = "Model"
	Runs      = "Run"
)

// MaxParallel is the most questions or requests in flight.
const MaxParallel = 256

const (
	setOnTheServer = "set it when you start the server"
	noStates       = "a server gives no hidden states"
	needsTemplate  = "it needs the template in a local model's file"
)

// ownOptions are those that are not search's settings. In Help, a word in backquotes names the value.
var ownOptions = []Option{
	{Name: "data", Group: Questions, Kind: Path, Field: func(o *Options) any { return &o.Data },
		Help: "the `FILE` of questions, or a folder, or a name with {lang} in it (default: the task's own, fetched if it is missing)"},
	{Name: "lang", Group: Questions, Kind: Text, Field: func(o *Options) any { return &o.Lang },
		Help: "the questions' `LANGUAGES`, as in de,zh, or all (default all)"},
	{Name: "translations", Group: Questions, Kind: Path, Field: func(o *Options) any { return &o.Translations },
		Help: "a `FILE` of the same questions in English, in the same layout; its name may hold {lang}"},
	{Name: "limit", Group: Questions, Field: func(o *Options) any { return &o.Limit },
		Help: "take the first `N` questions of each language; 0 for all"},
	{Name: "subset", Group: Questions, Field: func(o *Options) any { return &o.Subset },
		Help: "take `N` random questions of each language, chosen by --seed; 0 for all"},
	{Name: "shuffle-options", Group: Questions, Field: func(o *Options) any { return &o.ShuffleOptions },
		Help: "put each question's options in an order drawn by --seed (default: as the task says)"},

	{Name: "question-column", Group: Columns, Kind: Text, Field: func(o *Options) any { return &o.Columns.Question },
		Help: "the `NAME` of the questions' column (default question)"},
	{Name: "answer-column", Group: Columns, Kind: Text, Field: func(o *Options) any { return &o.Columns.Answer },
		Help: "the `NAME` of the right answers' column (default answer)"},
	{Name: "id-column", Group: Columns, Kind: Text, Field: func(o *Options) any { return &o.Columns.ID },
		Help: "the `NAME` of the ids' column (default id)"},
	{Name: "options-column", Group: Columns, Kind: Text, Field: func(o *Options) any { return &o.Columns.Options },
		Help: "the `NAME` of the options' column, or one for each option, as in A,B,C,D (default options)"},
	{Name: "context-column", Group: Columns, Kind: Text, Field: func(o *Options) any { return &o.Columns.Context },
		Help: "the `NAME` of a column to put before each question, or several, or none (default: those named context, passage and the like)"},
	{Name: "category-column", Group: Columns, Kind: Text, Field: func(o *Options) any { return &o.Columns.Category },
		Help: "the `NAME` of a column to break accuracy down by (default category)"},
	{Name: "labels-column", Group: Columns, Kind: Text, Field: func(o *Options) any { return &o.Columns.Labels },
		Help: "the `NAME` of a column of the options' labels, if each answer is one of those"},
	{Name: "answer-is", Group: Columns, Field: func(o *Options) any { return &o.Columns.AnswerIs },
		Help: fmt.Sprintf("how an answer names its option: one of %v (default: a letter or a text)", dataset.GoldForms)},

	{Name: "answer-type", Group: Answers, Field: func(o *Options) any { return &o.AnswerType },
		Help: fmt.Sprintf("one of %v (default: the task's, or inferred)", answer.Types)},
	{Name: "tolerance", Group: Answers, Field: func(o *Options) any { return &o.Tolerance },
		Help: "relative difference within which numbers are equal (default: the task's, or 1e-6)"},

	{Name: "preset", Group: search.General, Field: func(o *Options) any { return &o.Preset },
		Help: "llama-2 or codex, the paper's settings for the task; frugal; dvts; or long, for thousands of tokens of reasoning. Other flags override it"},

	{Name: "scorer", Group: search.Scoring, Kind: NameOrPath, Field: func(o *Options) any { return &o.Scorer }, Help: scorersHelp()},
	{Name: "judge-model", Group: search.Scoring, Kind: ModelName, Field: func(o *Options) any { return &o.JudgeModel },
		Help: "another `MODEL` to judge the steps", NotWithServer: "the server's model judges its own steps"},
	{Name: "verdict", Group: search.Scoring, Field: func(o *Options) any { return &o.Verdict },
		Help: "the judge's question: long (four lines) or short (one, and fewer tokens)"},
	{Name: "verdict-question", Group: search.Scoring, Kind: Text, Field: func(o *Options) any { return &o.VerdictQuestion },
		Help: "your own `TEXT` for the judge's question"},
	{Name: "verdict-labels", Group: search.Scoring, Kind: Text, Field: func(o *Options) any { return &o.VerdictLabels },
		Help: "the judge's two replies, as `GOOD,BAD` (default A,B)"},
	{Name: "scorer-program", Group: search.Scoring, Kind: Path, Field: func(o *Options) any { return &o.ScorerProgram },
		Help:       "an executable `FILE` that rates chains, in JSON lines",
		NotInFiles: "a file may come from anyone, and the program runs with all your rights, so give --scorer-program on the command line"},
	{Name: "scorer-timeout", Group: search.Scoring, Field: func(o *Options) any { return &o.ScorerTimeout },
		Help: "the `SECONDS` that the program may take for a line"},

	{Name: "style", Group: Prompts, Field: func(o *Options) any { return &o.Style },
		Help: "pal (a Python function), pot (a Python script) or cot (prose)"},
	{Name: "chat", Group: Prompts, Field: func(o *Options) any { return &o.Chat }, NotWithServer: needsTemplate,
		Help: "write the prompts in each model's own chat template (default: for the cross-lingual methods, where it has one)"},
	{Name: "think", Group: Prompts, Field: func(o *Options) any { return &o.Think },
		Help: "a thinking model's thoughts: off, or search to make them steps like any others, which implies --chat and --style cot"},
	{Name: "experts", Group: Prompts, Kind: Text, Field: func(o *Options) any { return &o.Experts },
		Help: "the `LANGUAGES` that a cross-lingual method reasons in, as in de,zh or native,en, or a count, as in 4:most or 4:least"},
	{Name: "shots", Group: Prompts, Field: func(o *Options) any { return &o.Shots },
		Help: "examples in a cross-lingual method's prompt, up to 3"},
	{Name: "print-prompts", Group: Prompts, Field: func(o *Options) any { return &o.PrintPrompts },
		Help: "show what the model would see, and stop", NotInFiles: "eval shows a cell's prompts"},
	{Name: "unsafe-no-sandbox", Group: Prompts, Field: func(o *Options) any { return &o.Unconfined },
		Help:       "run model-written programs, and compare maths, with all your rights",
		NotInFiles: "a file may come from anyone, so give --unsafe-no-sandbox on the command line"},

	{Name: "model", Group: Models, Kind: ModelName, Field: func(o *Options) any { return &o.Model },
		Help: "the `MODEL`: a short name, hf:OWNER/REPO[:QUANT], ollama:NAME[:TAG], a GGUF file or a folder of safetensors"},
	{Name: "context", Group: Models, Field: func(o *Options) any { return &o.Context }, NotWithServer: setOnTheServer,
		Help: "cells in the generator's KV cache, and in the judge's (default 4096; less where memory is short, and up to 16384 on a GPU)"},
	{Name: "kv-type", Group: Models, Field: func(o *Options) any { return &o.KVType }, NotWithServer: setOnTheServer,
		Help: "the KV caches' numbers: f16, or q8_0 for about half the memory"},
	{Name: "kernels", Group: Models, Field: func(o *Options) any { return &o.Kernels }, NotWithServer: "the server has its own",
		Help: "the code that computes on a CPU: auto, avx512-vnni, avx-vnni, avx2, or llama for llama.cpp's own"},
	{Name: "threads", Group: Models, Field: func(o *Options) any { return &o.Threads }, NotWithServer: setOnTheServer,
		Help: "CPU threads (default: one on each physical core)"},
	{Name: "gpu-layers", Group: Models, Field: func(o *Options) any { return &o.GPULayers }, NotWithServer: setOnTheServer,
		Help: "layers to put on the GPU; -1 for all (default: as many as fit)"},
	{Name: "snapshots", Group: Models, Field: func(o *Options) any { return &o.SnapshotGiB }, NotWithServer: "the server keeps its own cache",
		Help: "keep up to this many `GiB` of computed examples on disk; 0 for none"},
	{Name: "no-reuse", Group: Models, Field: func(o *Options) any { return &o.NoReuse }, NotWithServer: "the server decides what it reuses",
		Help: "share nothing in the KV cache: the baseline, and slow"},
	{Name: "deterministic", Group: Models, Field: func(o *Options) any { return &o.Deterministic }, NotWithServer: "the server decides what shares a batch",
		Help: "give a question the same chains in every run on this machine: one at a time, and without snapshots"},
	{Name: "server", Group: Models, Kind: Text, Field: func(o *Options) any { return &o.Server },
		Help:       "use the model of the llama-server or OpenAI-compatible server at this `URL`; its key is read from " + APIKeyVariable,
		NotInFiles: "a file may come from anyone, and the server gets your key, so give --server on the command line"},

	{Name: "parallel", Group: Runs, Field: func(o *Options) any { return &o.Parallel },
		Help: "questions in flight (default: from 1 to 12, by the method; on a GPU, as many as --context holds)"},
	{Name: "repeats", Group: Runs, Field: func(o *Options) any { return &o.Repeats },
		Help: "solve each question `N` times, with different random draws"},
	{Name: "keep-states", Group: Runs, Field: func(o *Options) any { return &o.KeepStates }, NotWithServer: noStates,
		Help: "store each step's hidden state, so that train need not read the chains again; it takes up to 1 MB a question for a 2B model"},
	{Name: "roscoe", Group: Runs, Field: func(o *Options) any { return &o.Roscoe }, Help: "also score the chains by ROSCOE"},
	{Name: "embedder", Group: Runs, Kind: ModelName, Field: func(o *Options) any { return &o.Embedder },
		Help: "the embedding `MODEL` for ROSCOE (default: " + EnglishEmbedder + " if all is in English, else " + MultilingualEmbedder + ")"},
}

// The embedders that ROSCOE takes unless it is given one.
const (
	EnglishEmbedder      = "all-MiniLM-L6-v2"
	MultilingualEmbedder = "paraphrase-multilingual-MiniLM-L12-v2"
)
