package app

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/stepbeam/stepbeam/internal/session"
	"github.com/stepbeam/stepbeam/models"
)

// ImportModel converts a checkpoint, and stores it under a name, or else its folder's.
func ImportModel(ctx context.Context, folder, name string) (Output, error) {
	return showModels(describeModel, func(store *models.Store) ([]models.Model, error) { return one(store.Import(ctx, folder, name)) })
}

// PullModel downloads and converts whatever is missing of a model.
func PullModel(ctx context.Context, name string) (Output, error) {
	return showModels(describeModel, func(store *models.Store) ([]models.Model, error) { return one(store.Pull(ctx, name)) })
}

// ListModels lists the stored models, and those in use from other programs' stores.
func ListModels() (Output, error) { return showModels(describeModel, (*models.Store).List) }

// ModelPath shows where a model's GGUF lies.
func ModelPath(ctx context.Context, name string) (Output, error) {
	return showModels(func(m models.Model) string { return m.Path + "\n" },
		func(store *models.Store) ([]models.Model, error) { return one(store.Find(ctx, name)) })
}

// VerifyModels checks the model that is named, or else all, and shows those that are sound.
func VerifyModels(ctx context.Context, names []string) (Output, error) {
	return showModels(func(m models.Model) string { return m.Name + "\tok\n" }, func(store *models.Store) (list []models.Model, err error) {
		if len(names) == 0 {
			list, err = store.List()
		} else {
			list, err = one(store.Find(ctx, names[0]))
		}
		list = slices.DeleteFunc(list, func(m models.Model) bool {
			fault := store.Verify(ctx, m)
			err = errors.Join(err, fault)
			return fault != nil
		})
		return list, err
	})
}

// showModels shows the models that an action returns, even with an error.
func showModels(text func(models.Model) string, action func(*models.Store) ([]models.Model, error)) (out Output, _ error) {
	store, err := session.OpenStore()
	if err != nil {
		return nil, err
	}
	list, err := action(store)
	for _, m := range list {
		out = append(out, show(m, text(m))...)
	}
	return out, err
}

func describeModel(m models.Model) string {
	return fmt.Sprintf("%s\t%.2f GB\t%s\n", m.Name, float64(m.Size)/1e9, m.Path)
}

func one(model models.Model, err error) ([]models.Model, error) {
	if err != nil {
		return nil, err
	}
	return []models.Model{model}, nil
}
