package run

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/sandbox"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/search"
)

// formatVersion is that of a whole run directory. Raise it when older code could
// misread a new directory, and keep a fixture of every version in testdata.
const formatVersion = 1

// A manifest is run.json.
type manifest struct {
	Format int `json:"format"`
	Experiment
	Environments []Environment `json:"environments"` // one for each start
	// Cell is set in the shards of a sweep, and names the directory of their merged run.
	Cell string `json:"cell,omitempty"`
}

func readManifest(path string) (m manifest, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return m, badinput.Errorf("%w", err)
	}
	err = json.Unmarshal(data, &m)
	switch {
	case m.Format > formatVersion:
		return m, badinput.Errorf("%s has format %d, and this stepbeam reads up to %d; use a newer one", path, m.Format, formatVersion)
	case err != nil:
		return m, badinput.Errorf("%s is damaged: %w", path, err)
	case m.Format < 1:
		return m, badinput.Errorf("%s was not written by stepbeam", path)
	case m.Cell != "" && (m.Cell != filepath.Base(m.Cell) || !filepath.IsLocal(m.Cell) || m.Cell[0] == '.'):
		return m, badinput.Errorf("%s is damaged: its cell, %.40q, is not a directory's name", path, m.Cell)
	}
	return m, nil
}

// An Experiment is everything that decides a run's results. A run resumes only with the same one.
type Experiment struct {
	Task  string       `json:"task"`
	Style search.Style `json:"style"`
	search.Settings
	Scorer       string `json:"scorer,omitempty"`        // "" for the method's own
	ScorerSHA256 string `json:"scorer_sha256,omitempty"` // of what it was made from, such as a verifier's file

	Limit       int          `json:"limit"`
	Subset      int          `json:"subset"`
	Context     int          `json:"context"`
	NoReuse     bool         `json:"no_reuse"`
	QuantizedKV bool         `json:"quantized_kv"`
	ModelSHA256 string       `json:"model_sha256"`
	DataSHA256  string       `json:"data_sha256"`
	Questions   int          `json:"questions"` // each repeat counts
	Prompts     task.Prompts `json:"prompts"`

	Answer           answer.Kind     `json:"answer"`
	Layout           string          `json:"layout"`
	Columns          dataset.Columns `json:"columns"`
	Chat             bool            `json:"chat"`
	JudgeModelSHA256 string          `json:"judge_model_sha256"` // "" where the model judges itself
	RegradedFrom     string          `json:"regraded_from"`      // the SHA-256 of another run's results, or ""

	Lang    string `json:"lang"` // the questions' languages, or "" if none is stated
	Experts string `json:"experts"`
	Shots   int    `json:"shots"`
	Repeats int    `json:"repeats"` // 0 is 1

	ShuffleOptions bool `json:"shuffle_options"`
	Deterministic  bool `json:"deterministic"`
	Thinking       bool `json:"thinking"` // --think search

	// ServerModel is what a server says of its model. Context is then the server's, and there are no hashes of models.
	ServerModel string `json:"server_model"`

	// Shard is the part that this run holds. Questions still counts the whole,
	// so code that knows nothing of shards sees an unfinished run.
	Shard Shard `json:"shard,omitzero"`
}

// An Environment is where and how a run was started. It may change between
// resumptions, as when a cluster moves a job.
type Environment struct {
	Started        time.Time     `json:"started"`
	Model          string        `json:"model"`
	JudgeModel     string        `json:"judge_model,omitempty"`
	Server         string        `json:"server,omitempty"`
	ServerReflexes Reflexes      `json:"server_reflexes,omitempty"`
	Data           string        `json:"data"`
	DataFiles      []string      `json:"data_files,omitempty"` // where there are several
	Stepbeam       string        `json:"stepbeam_version"`
	Llama          string        `json:"llama_version"`
	Devices        []string      `json:"devices"`
	CPUFeatures    []string      `json:"cpu_features"`
	Kernels        string        `json:"kernels,omitempty"` // as llama.Info has it
	Threads        int           `json:"threads"`
	GPULayers      int           `json:"gpu_layers"`
	FlashAttention bool          `json:"flash_attention"`
	Memory         string        `json:"memory,omitempty"` // as llama.Info has it
	Parallel       int           `json:"parallel"`
	Sandbox        *sandbox.Info `json:"sandbox"`
}

// arithmetic describes all of an environment that can change the last bits of a logit.
func (e Environment) arithmetic() string {
	return fmt.Sprint(e.Stepbeam, e.Llama, e.Devices, e.CPUFeatures, e.Kernels, e.Threads, e.GPULayers)
}

// determinismWarnings tells of a deterministic run whose starts need not agree with each other.
func (m manifest) determinismWarnings() []string {
	if !m.Deterministic || !slices.ContainsFunc(m.Environments, func(e Environment) bool { return e.arithmetic() != m.Environments[0].arithmetic() }) {
		return nil
	}
	return []string{"the run's starts differ in their build, devices, kernels, threads or GPU layers, so despite --deterministic one start would not give all the same chains"}
}
