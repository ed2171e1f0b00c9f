// Package hub lists and downloads the files of a model on the Hugging Face Hub.
package hub

import (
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
)

const (
	maxPages     = 100
	maxPageBytes = 16 << 20
)

var (
	errNotFound = errors.New("not found")
	nextPage    = regexp.MustCompile(`<([^>]+)>\s*;\s*rel="?next"?`)
)

// Client talks to one endpoint.
type Client struct {
	endpoint *url.URL
	token    string
	notes    io.Writer
	after    func(time.Duration) <-chan time.Time
}

// New returns a client. It opens no connection. Each pause before a retry is announced to notes.
func New(endpoint, token string, notes io.Writer) (*Client, error) {
	u, err := url.Parse(strings.TrimRight(endpoint, "/"))
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, badinput.Errorf("HF_ENDPOINT must be an http or https address, such as https://huggingface.co")
	}
	return &Client{u, token, notes, time.After}, nil
}

// File is a file in a repository.
type File struct {
	Path string
	Size int64
	// Hash is in hexadecimal: the SHA-256 of a large file, or the Git object id
	// of a small one, which is all that the Hub states for those.
	Hash string
}

// List returns the files on the main branch of repo, which is OWNER/NAME.
func (c *Client) List(ctx context.Context, repo string) ([]File, error) {
	var files []File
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
				files = append(files, File{e.Path, e.Size, e.OID})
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

func (c *Client) refusal(repo string, response *http.Response) error {
	switch status := response.StatusCode; {
	case response.Header.Get("X-Error-Code") == "GatedRepo":
		return badinput.Errorf("%s is gated: accept its licence at https://huggingface.co/%[1]s, and %s", repo, c.tokenAdvice())
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		// Without a token, the Hub answers so for a repository that does not exist.
		return badinput.Errorf("%s refused %s (HTTP %d): check the name; if it is private or gated, %s", c.endpoint.Host, repo, status, c.tokenAdvice())
	case status == http.StatusNotFound:
		return badinput.Errorf("%s, or a file in it, was %w on %s: check the name", repo, errNotFound, c.endpoint.Host)
	default:
		return fmt.Errorf("%s answered HTTP %d for %s; try again later", c.endpoint.Host, status, repo)
	}
}

func (c *Client) tokenAdvice() string {
	if c.token == "" {
		return "set HF_TOKEN to an access token of your account or run `hf auth login`, with HF_HUB_DISABLE_IMPLICIT_TOKEN unset"
	}
	return "check that HF_TOKEN is valid, or without it run `hf auth login` again, and that the account has been granted access"
}
