// Package download fetches files over HTTP, and resumes one that breaks off.
package download

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
)

// A Source asks for a file's bytes from an offset on, as [Client.Get] does.
type Source func(offset int64) (*http.Response, error)

// Bytes returns the file at address, whose size is not known, unless it has more than limit bytes.
func (c Client) Bytes(ctx context.Context, address string, limit int64) ([]byte, error) {
	var data bytes.Buffer
	t := transfer{out: &data, most: limit + 1, mayEndSooner: true, empty: func() error { data.Reset(); return nil }}
	switch err := t.finish(ctx, func(offset int64) (*http.Response, error) { return c.Get(ctx, address, offset) }); {
	case err != nil && t.size > 0:
		return nil, fmt.Errorf("the download stopped after %d bytes: %w", t.size, err)
	case err != nil:
		return nil, err
	case t.size > limit:
		return nil, fmt.Errorf("the file is larger than the limit of %d MiB", limit>>20)
	}
	return data.Bytes(), nil
}

// A transfer is a file on its way.
type transfer struct {
	out          io.Writer
	empty        func() error // takes back all that out was given
	size, most   int64        // what out has, and what it may have
	mayEndSooner bool         // the file ends with the first body that does not break off
}

// finish asks for the rest of the file for as long as each request gets further than the last.
func (t *transfer) finish(ctx context.Context, source Source) error {
	for t.size < t.most {
		before := t.size
		err := t.request(source)
		_, local := errors.AsType[*os.PathError](err)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err == nil && t.mayEndSooner:
			return nil
		case local || t.size <= before:
			return cmp.Or(err, io.ErrUnexpectedEOF)
		}
	}
	return nil
}

func (t *transfer) request(source Source) error {
	response, err := source(t.size)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if ignoredRange := response.StatusCode == http.StatusOK && t.size > 0; ignoredRange {
		if err := t.restart(); err != nil {
			return err
		}
	}
	n, err := io.Copy(t.out, io.LimitReader(response.Body, t.most-t.size))
	t.size += n
	return err
}

func (t *transfer) restart() error {
	t.size = 0
	return t.empty()
}
