package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/install/download"
	"github.com/stepbeam/stepbeam/internal/llamacpp/ggufsplit"
	"github.com/stepbeam/stepbeam/models/internal/checkpoint"
)

var quantInName = regexp.MustCompile(`(?i)(?:\b|_)([it]?q\d\w*|b?fp?(?:16|32)|mxfp4\w*)\b`)

// draftInName marks a small model that only speeds up another. The case counts, as it does
// for llama.cpp: a name with "MTP-" is a whole model that keeps such layers.
var draftInName = regexp.MustCompile(`(mtp|eagle3|dflash|dspark)-`)

// choose prefers a ready GGUF to a conversion, and never guesses among several.
func choose(ref Ref) (Ref, error) {
	ggufs := modelGGUFs(ref.files)
	matches := matching(ggufs, ref.Quant)
	hasCheckpoint := slices.ContainsFunc(ref.files, func(f download.File) bool {
		return path.Ext(f.Path) == ".safetensors" && path.Dir(f.Path) == "."
	})
	_, embeds := ref.file(checkpoint.ModulesFile)
	switch {
	case len(matches) == 1:
		return ref.withGGUF(matches[0])
	case len(matches) > 1:
		return Ref{}, badinput.Errorf("%s could be several files; give hf:%s:QUANT with one of %q", ref.Name, ref.Repo, choices(ggufs, matches))
	case hasCheckpoint && ref.Quant == "" && embeds:
		// The name stays bare, since without the Hub nothing tells that this default applies.
		ref.Quant = embedderQuant
		return ref, nil
	case hasCheckpoint && ref.Quant == "":
		return ref.withQuant(defaultQuant), nil
	case hasCheckpoint && (len(ggufs) == 0 || ref.checkConvertible() == nil):
		return ref, ref.checkConvertible()
	case len(ggufs) > 0:
		return Ref{}, noSuchGGUF(ref, ggufs)
	default:
		return Ref{}, badinput.Errorf("%s has neither a GGUF model nor safetensors files; bring a GGUF of this model instead", ref.Repo)
	}
}

// withGGUF resolves r to the GGUF whose first or only file is at the path first.
func (r Ref) withGGUF(first string) (Ref, error) {
	for _, name := range ggufsplit.Parts(first) {
		part, ok := r.file(name)
		if !ok {
			return Ref{}, badinput.Errorf("%s lacks %q, a part of a split GGUF", r.Repo, name)
		}
		r.gguf = append(r.gguf, part)
	}
	return r, nil
}

func noSuchGGUF(ref Ref, ggufs []string) error {
	return badinput.Errorf("%s has no GGUF for %q; it has %q", ref.Repo, ref.Quant, choices(ggufs, ggufs))
}

// modelGGUFs returns the paths of the GGUFs that are not image projectors, importance
// matrices or drafts. A split one counts once, by its first part, even if that is missing.
func modelGGUFs(files []download.File) []string {
	var paths []string
	for _, file := range files {
		if draftInName.MatchString(path.Base(file.Path)) {
			continue
		}
		name := strings.ToLower(path.Base(file.Path))
		if path.Ext(name) == ".gguf" && !strings.Contains(name, "mmproj") && (!strings.Contains(name, "imatrix") || quantInName.MatchString(name)) {
			paths = append(paths, ggufsplit.First(file.Path))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// matching returns the GGUFs that quant names: by their quantization, or by the
// path of any part, or failing those by a tag in their path. An empty quant names them all.
func matching(ggufs []string, quant string) []string {
	asPath := ggufsplit.First(quant)
	exact := slices.DeleteFunc(slices.Clone(ggufs), func(gguf string) bool {
		return quant != "" && !strings.EqualFold(quant, quantOf(gguf)) && !strings.EqualFold(asPath, gguf)
	})
	if len(exact) > 0 {
		return exact
	}
	// A tag must start a word, or F16 would fetch BF16.
	tag := regexp.MustCompile(`(?i)(^|[^a-z\d])` + regexp.QuoteMeta(strings.ToValidUTF8(quant, "\uFFFD")) + `[.-]`)
	return slices.DeleteFunc(slices.Clone(ggufs), func(gguf string) bool { return !tag.MatchString(gguf) })
}

// quantOf returns the last quantization in a file's name, or else in its folder's.
func quantOf(gguf string) string {
	all := quantInName.FindAllStringSubmatch(gguf, -1)
	if all == nil {
		return ""
	}
	return all[len(all)-1][1]
}

// choices returns for each wanted GGUF the shortest QUANT that picks it out of all.
func choices(all, wanted []string) []string {
	var names []string
	for _, gguf := range wanted {
		name := cmp.Or(quantOf(gguf), gguf)
		if len(matching(all, name)) > 1 {
			name = gguf
		}
		names = append(names, name)
	}
	return names
}

// resolve finds out which of a repository's files ref means. It asks the Hub unless
// they are pinned, or the Hugging Face cache has both the list of files and the files.
func (s *Store) resolve(ctx context.Context, ref Ref) (Ref, error) {
	if pinned := ref.files != nil; pinned {
		if gap := s.checkPinsInCache(ref); gap != nil && s.opts.Offline {
			return Ref{}, offlineError(ref, gap)
		}
		return ref, nil
	}
	cached, snapshot, gap := s.resolveInCache(ref)
	if gap == nil && snapshot.Listed {
		return cached, nil
	}
	listed, err := s.list(ctx, ref, gap)
	switch {
	case err == nil:
		return choose(listed)
	case gap != nil || ctx.Err() != nil:
		return Ref{}, err
	}
	fmt.Fprintf(s.Progress(), "%s: converting %s as it is, since the Hub cannot be asked whether the repository has further files\n", cached.Name, snapshot.Dir)
	return cached, nil
}

// list asks the Hub for ref's files. The gap is why the Hugging Face cache does not do, if that is known.
func (s *Store) list(ctx context.Context, ref Ref, gap error) (Ref, error) {
	if s.opts.Offline {
		return Ref{}, offlineError(ref, gap)
	}
	if gap != nil && !errors.Is(gap, errNotCached) {
		fmt.Fprintf(s.Progress(), "asking the Hub (%v)\n", gap)
	}
	client, err := s.hub()
	if err == nil {
		ref.files, err = client.List(ctx, ref.Repo)
	}
	return ref, err
}

func offlineError(ref Ref, gap error) error {
	missing := ErrNotStored.Error()
	if gap != nil && !errors.Is(gap, errNotCached) {
		missing += " (" + gap.Error() + ")"
	}
	return fmt.Errorf("%s is %s, and STEPBEAM_OFFLINE or HF_HUB_OFFLINE forbids a download; pull it while online, or give the path of a GGUF", ref.Name, missing)
}
