package main

import (
	"cmp"
	"context"
	"os"

	"github.com/stepbeam/stepbeam/internal/install"
	"github.com/stepbeam/stepbeam/models"
)

func openStore() (*models.Store, error) {
	options := models.OptionsFromEnv()
	options.Dir, options.Progress = cmp.Or(options.Dir, install.Find(install.Store)), os.Stderr
	return models.Open(options)
}

// pullModel returns a model's file, fetched if need be. It must be placed before it is opened.
func pullModel(ctx context.Context, name string) (localModel, error) {
	store, err := openStore()
	if err != nil {
		return localModel{}, err
	}
	model, err := store.Pull(ctx, name)
	return localModel{Model: model, store: store}, err
}
