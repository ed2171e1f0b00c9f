package app

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/session"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
)

// A dataFile is a line of the data commands' output.
type dataFile struct {
	Task      string `json:"task"`
	Lang      string `json:"lang,omitempty"`
	Path      string `json:"path"`
	SHA256    string `json:"sha256"` // "" for a file that is not pinned, and so not checked
	Licence   string `json:"licence"`
	Publisher string `json:"publisher"`
}

// Data verifies and shows the files of some tasks, or of all, and with pull first fetches
// those that are missing. One task's failure does not stop the others.
func Data(ctx context.Context, tasks []string, lang string, pull bool) (_ Output, err error) {
	p, names := pinnedData{lang: lang, pull: pull}, tasks
	if len(tasks) == 0 {
		names = task.Names()
	}
	for _, name := range names {
		err = errors.Join(err, p.add(ctx, name, len(tasks) > 0))
	}
	return p.shown, err
}

type pinnedData struct {
	lang  string
	pull  bool
	shown Output
}

func (p *pinnedData) add(ctx context.Context, name string, named bool) error {
	t, err := task.Load(name)
	if err != nil {
		return err
	}
	langs, err := t.AskedLanguages(p.lang)
	if err == nil {
		langs, err = t.OwnLanguages(langs)
	}
	pinned := t.Data.SHA256 != "" || slices.ContainsFunc(t.Data.Languages, func(e dataset.Edition) bool { return e.SHA256 != "" })
	switch {
	case err != nil:
		return err
	case !pinned && t.Data.Archive == "" && named:
		return badinput.Errorf("%s pins no file by its SHA-256", name)
	case !pinned && t.Data.Archive == "":
		return nil
	}

	found := t.FindData(langs)
	if p.pull && (named || t.Data.Archive == "") {
		if found.Files, err = t.ProvideData(ctx, langs); err != nil {
			return err
		}
		found.Missing = nil
	}
	for _, file := range found.Files {
		err = errors.Join(err, p.verify(t, file))
	}
	switch {
	case len(found.Missing) == 0:
	case t.Data.Archive != "" && named:
		err = errors.Join(err, fmt.Errorf("%s: %s", found.Lack(t), found.ByHand(t)))
	case t.Data.Archive != "" && p.pull:
		log.Printf("%s: %s", found.Lack(t), found.ByHand(t))
	case named:
		err = errors.Join(err, fmt.Errorf("%s; run `stepbeam data pull %s`", found.Lack(t), name))
	case len(found.Files) == 0:
		log.Printf("%s is not here", name)
	default:
		log.Printf("%s is not here for --lang %s", name, strings.Join(found.Missing, ","))
	}
	return err
}

func (p *pinnedData) verify(t *task.Task, file dataset.File) error {
	source, state := t.Data.In(file.Lang), "unchecked"
	if source.SHA256 != "" {
		if err := source.Verify(file.Path); err != nil {
			return err
		}
		state = "ok"
	}
	shown := dataFile{t.Name, file.Lang, file.Path, source.SHA256, source.Licence, source.Publisher}
	p.shown = append(p.shown, show(shown, fmt.Sprintf("%s\t%s\t%s\t%s\n", t.Name, state, source.Licence, file.Path))...)
	return nil
}

// Tasks lists the built-in tasks.
func Tasks() (out Output, _ error) {
	for _, name := range task.Names() {
		t, err := task.Load(name)
		if err != nil {
			return nil, err
		}
		out = append(out, line(map[string]string{"name": t.Name, "style": string(t.Style), "about": t.About}, t.Name, string(t.Style), t.About))
	}
	return out, nil
}

// Questions lists a task's, as they were read.
func Questions(ctx context.Context, taskName string, o session.Options) (out Output, _ error) {
	_, data, err := o.ReadTask(ctx, taskName)
	if err != nil {
		return nil, err
	}
	for _, q := range data.Questions {
		out = append(out, line(q, append([]string{q.ID, q.GoldWithUnit(), q.Text}, q.Options...)...))
	}
	return out, nil
}

// TaskFile shows a task's file.
func TaskFile(name string) (Output, error) {
	t, err := task.Load(name)
	if err != nil {
		return nil, err
	}
	return show(nil, t.Text()), nil
}
