package app

import (
	"context"
	"fmt"
	"log"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/install"
	"github.com/stepbeam/stepbeam/internal/install/bundle"
	"github.com/stepbeam/stepbeam/internal/llamacpp/ggufsplit"
	"github.com/stepbeam/stepbeam/internal/session"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
)

// BundleContents chooses what goes into a bundle, and where it lies once installed.
type BundleContents struct {
	Models, Tasks, Files []string
	Lang                 string
	builder              bundle.Builder
}

// gather takes the models last, so that a misspelt task does not wait behind a download.
func (c *BundleContents) gather(ctx context.Context) (*bundle.Builder, error) {
	c.builder.Stepbeam = session.Version()
	for _, group := range []struct {
		names []string
		add   func(context.Context, string) error
	}{{c.Files, c.addFile}, {c.Tasks, c.addTask}, {install.Parts, c.addPart}, {c.Models, c.addModel}} {
		for _, name := range group.names {
			if err := group.add(ctx, name); err != nil {
				return nil, err
			}
		}
	}
	if install.Find(install.Libraries+"/libggml-cpu.so.0") != "" { // a portable build has one for each kind of CPU
		log.Printf("warning: this installation was compiled for this machine's CPU, and may crash on another; `make dist` gives a portable one")
	}
	return &c.builder, nil
}

func (c *BundleContents) list(kind, name, at string) {
	c.builder.Contents = append(c.builder.Contents, bundle.Item{Kind: kind, Name: name, Path: at})
}

func (c *BundleContents) addPart(ctx context.Context, part string) error {
	source := install.Find(part)
	if source == "" {
		return fmt.Errorf("this installation lacks %s; install stepbeam again", part)
	}
	return c.builder.Add(ctx, source, part)
}

func (c *BundleContents) addFile(ctx context.Context, name string) error {
	whole, err := filepath.Abs(name) // in which . and .. have names
	if err != nil {
		return err
	} else if _, err := os.Stat(name); err != nil {
		return badinput.Errorf("--data: %w", err)
	}
	at := path.Join("data", filepath.Base(whole))
	c.list("data", filepath.Base(whole), at)
	return c.builder.Add(ctx, name, at)
}

// addTask puts a built-in task's questions into the store, and a task file's beside it.
func (c *BundleContents) addTask(ctx context.Context, name string) error {
	t, err := task.Load(name)
	if err != nil {
		return err
	}
	folder, at := path.Join(install.Store, "data"), ""
	if !slices.Contains(task.Names(), strings.ToLower(name)) {
		folder, at = "tasks", path.Join("tasks", filepath.Base(name))
		if err := c.builder.Add(ctx, name, at); err != nil {
			return err
		}
	}
	if c.list("task", t.Name, at); t.Data.File == "" {
		return nil
	} else if !filepath.IsLocal(t.Data.File) {
		return badinput.Errorf("%s names its data as %s, which the target will not have; move that file into the task file's folder", name, t.Data.File)
	}
	files, err := c.questionsOf(ctx, t)
	for i := 0; i < len(files) && err == nil; i++ {
		err = c.builder.Add(ctx, files[i].Path, path.Join(folder, nameInFolder(t, files[i])))
	}
	return err
}

// questionsOf returns a task's own files, verified, since the target cannot fetch them again.
func (c *BundleContents) questionsOf(ctx context.Context, t *task.Task) (files []dataset.File, err error) {
	var langs []string
	if len(t.Data.Langs()) > 0 {
		if langs, err = t.AskedLanguages(c.Lang); err == nil {
			langs, err = t.OwnLanguages(langs)
		}
	}
	if err == nil {
		files, err = t.ProvideData(ctx, langs)
	}
	for i := 0; i < len(files) && err == nil; i++ {
		if source := t.Data.In(files[i].Lang); source.SHA256 != "" {
			err = source.Verify(files[i].Path)
		}
	}
	return files, err
}

// nameInFolder returns the one of a task's names for its data under which a file was found.
func nameInFolder(t *task.Task, file dataset.File) (name string) {
	for _, pattern := range t.Data.Names(t.Data.File) {
		if name = path.Clean(dataset.Fill(pattern, file.Lang)); strings.HasSuffix("/"+file.Path, "/"+name) {
			break
		}
	}
	return name
}

var unsafeInName = regexp.MustCompile(`[^\pL\d._-]+`)

// addModel keeps a stored model's name. Any other is known on the target by its path.
func (c *BundleContents) addModel(ctx context.Context, name string) error {
	model, err := session.Pull(ctx, name)
	if err != nil {
		return err
	}
	if err := model.Store.Verify(ctx, model.Model); err != nil {
		return err
	}
	folder := filepath.Dir(model.Path)
	if _, err := os.Stat(filepath.Join(folder, "record.json")); err == nil && !filepath.IsAbs(model.Name) {
		c.list("model", model.Name, "")
		return c.builder.Add(ctx, folder, path.Join(install.Store, "models", filepath.Base(folder)))
	}
	parts := ggufsplit.Parts(model.Path)
	stem := unsafeInName.ReplaceAllString(ggufsplit.Stem(filepath.Base(model.Name)), "-")
	names := ggufsplit.Paths(path.Join("models", stem), len(parts))
	c.list("model", model.Name, names[0])
	for i := 0; i < len(parts) && err == nil; i++ {
		err = c.builder.Add(ctx, parts[i], names[i])
	}
	return err
}
