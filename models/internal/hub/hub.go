// Package hub lists and downloads the files of a model on the Hugging Face Hub.
package hub

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/install/download"
)

const (
	maxPages     = 100
	maxPageBytes = 16 << 20
	// patience is how long a server may stay silent. A mirror may fetch a whole
	// file before it sends the first byte.
	patience = 5 * time.Minute
)

var (
	errNotFound = errors.New("not found")
	nextPage    = regexp.MustCompile(`<([^>]+)>\s*;\s*rel="?next"?`)
)

// Client talks to one endpoint.
type Client struct {
	endpoint *url.URL
	token    string
	web      download.Client
}

// New returns a client. It opens no connection. Each pause before a retry is announced to notes.
func New(endpoint, token string, notes io.Writer) (*Client, error) {
	u, err := url.Parse(strings.TrimRight(endpoint, "/"))
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, badinput.Errorf("HF_ENDPOINT must be an http or https address, such as https://huggingface.co")
	}
	c := &Client{endpoint: u, token: token}
	c.web = download.Client{Transport: c, Patience: patience, Notes: notes}
	return c, nil
}

// List returns the files on the main branch of repo, which is OWNER/NAME.
func (c *Client) List(ctx context.Context, repo string) ([]download.File, error) {
	var files []download.File
	address := c.endpoint.String() + "/api/models/" + repo + "/tree/main?recursive=true"
	for range maxPages {
		response, err := c.get(ctx, repo, address, 0)
		if err != nil {
			return nil, err
		}
		var entries []struct {
			Type, Path, OID string
			Size            int64
			LFS             *struct{ OID string }
		}
		err = json.NewDecoder(io.LimitReader(response.Body, maxPageBytes)).Decode(&entries)
		response.Body.Close()
		if err != nil {
			return nil, fmt.Errorf("%s did not answer with a list of the files in %s: %w", c.endpoint.Host, repo, err)
		}
		for _, e := range entries {
			if e.LFS != nil {
				e.OID = e.LFS.OID
			}
			if e.Type == "file" {
				files = append(files, download.File{Path: e.Path, Size: e.Size, Hash: e.OID})
			}
		}
		link := nextPage.FindStringSubmatch(response.Header.Get("Link"))
		if link == nil {
			return files, nil
		}
		address = link[1]
	}
	return nil, fmt.Errorf("the list of the files in %s is longer than %d pages", repo, maxPages)
}

// Download is [download.File.Fetch] for a file of repo. It tries commit, if given, and then
// the main branch, which is all that some mirrors serve; the hash decides either way.
func (c *Client) Download(ctx context.Context, repo, commit string, file download.File, path string, progress func(done, total int64)) error {
	if !file.HasHash() {
		return badinput.Errorf("%s states no hash for %q in %s; if it is gated, %s", c.endpoint.Host, file.Path, repo, c.tokenAdvice())
	}
	revision := cmp.Or(commit, "main")
	address := func() string {
		return c.endpoint.String() + (&url.URL{Path: "/" + repo + "/resolve/" + revision + "/" + file.Path}).EscapedPath()
	}
	err := file.Fetch(ctx, path, progress, func(offset int64) (*http.Response, error) {
		response, err := c.get(ctx, repo, address(), offset)
		if !errors.Is(err, errNotFound) || revision == "main" {
			return response, err
		}
		revision = "main"
		return c.get(ctx, repo, address(), offset)
	})
	if errors.Is(err, download.ErrDiscarded) {
		return fmt.Errorf("%q in %s %w; try again, and check HF_ENDPOINT if it recurs", file.Path, repo, err)
	}
	return err
}
