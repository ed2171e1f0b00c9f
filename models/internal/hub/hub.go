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

// get is [download.Client.Get], with errors that say what to do about repo.
func (c *Client) get(ctx context.Context, repo, address string, offset int64) (*http.Response, error) {
	response, err := c.web.Get(ctx, address, offset)
	switch refusal, refused := errors.AsType[*download.Refusal](err); {
	case err == nil:
		return response, nil
	case !refused:
		return nil, fmt.Errorf("cannot fetch %s from %s: %w", repo, c.endpoint.Host, err)
	case refusal.Header.Get("X-Error-Code") == "GatedRepo":
		return nil, badinput.Errorf("%s is gated: accept its licence at https://huggingface.co/%[1]s, and %s", repo, c.tokenAdvice())
	case refusal.Status == http.StatusUnauthorized || refusal.Status == http.StatusForbidden:
		// Without a token, the Hub answers so for a repository that does not exist.
		return nil, badinput.Errorf("%s refused %s (HTTP %d): check the name; if it is private or gated, %s", c.endpoint.Host, repo, refusal.Status, c.tokenAdvice())
	case refusal.Status == http.StatusNotFound:
		return nil, badinput.Errorf("%s, or a file in it, was %w on %s: check the name", repo, errNotFound, c.endpoint.Host)
	case refusal.Wait > 0:
		return nil, fmt.Errorf("%s answered HTTP %d for %s; try again later, in %v", c.endpoint.Host, refusal.Status, repo, refusal.Wait)
	default:
		return nil, fmt.Errorf("%s answered HTTP %d for %s; try again later", c.endpoint.Host, refusal.Status, repo)
	}
}

func (c *Client) tokenAdvice() string {
	if c.token == "" {
		return "set HF_TOKEN to an access token of your account or run `hf auth login`, with HF_HUB_DISABLE_IMPLICIT_TOKEN unset"
	}
	return "check that HF_TOKEN is valid, or without it run `hf auth login` again, and that the account has been granted access"
}

// RoundTrip gives the token to the endpoint alone. Large files redirect to
// other hosts, and net/http would pass a header on to subdomains and other ports.
//
// It tries a request that is refused with the token again without it, since a
// login that has expired must not close a public repository.
func (c *Client) RoundTrip(request *http.Request) (*http.Response, error) {
	if c.token != "" && request.URL.Scheme == c.endpoint.Scheme && request.URL.Host == c.endpoint.Host {
		authorized := request.Clone(request.Context())
		authorized.Header.Set("Authorization", "Bearer "+c.token)
		response, err := http.DefaultTransport.RoundTrip(authorized)
		if err != nil || response.StatusCode != http.StatusUnauthorized {
			return response, err
		}
		response.Body.Close()
	}
	return http.DefaultTransport.RoundTrip(request)
}
