package hub

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"
)

// patience is how long a server may stay silent. A mirror may fetch a whole
// file before it sends the first byte.
const patience = 5 * time.Minute

// send returns a response of any status. A login that has expired must not close a
// public repository, so a request that is refused with the token is tried without it.
func (c *Client) send(ctx context.Context, repo, address string, offset int64) (*http.Response, error) {
	response, err := c.sendOnce(ctx, repo, address, offset)
	if err != nil || response.StatusCode != http.StatusUnauthorized || c.token == "" {
		return response, err
	}
	response.Body.Close()
	anonymous := *c
	anonymous.token = ""
	return anonymous.sendOnce(ctx, repo, address, offset)
}

func (c *Client) sendOnce(ctx context.Context, repo, address string, offset int64) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", "stepbeam")
	request.Header.Set("Accept-Encoding", "identity") // offsets count the file's own bytes
	if offset > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	}
	ctx, cancel := context.WithCancelCause(ctx)
	silence := time.AfterFunc(patience, func() { cancel(fmt.Errorf("the server sent nothing for %v", patience)) })
	response, err := (&http.Client{Transport: authorizer{c}}).Do(request.WithContext(ctx))
	if err != nil {
		silence.Stop()
		cancel(nil)
		// The wrapper would print the address, and one that was redirected to is signed.
		return nil, fmt.Errorf("cannot fetch %s from %s: %w", repo, c.endpoint.Host, errors.Unwrap(err))
	}
	response.Body = watchedBody{response.Body, silence, cancel}
	return response, nil
}

func succeeded(response *http.Response) bool {
	return response.StatusCode == http.StatusOK || response.StatusCode == http.StatusPartialContent
}

// A watchedBody puts off the limit on silence for as long as bytes arrive.
type watchedBody struct {
	io.ReadCloser
	silence *time.Timer
	cancel  context.CancelCauseFunc
}

func (b watchedBody) Read(p []byte) (int, error) {
	b.silence.Reset(patience)
	return b.ReadCloser.Read(p)
}

func (b watchedBody) Close() error {
	defer b.cancel(nil)
	b.silence.Stop()
	return b.ReadCloser.Close()
}

// authorizer gives the token to the endpoint alone. Large files redirect to
// other hosts, and net/http would pass a header on to subdomains and other ports.
type authorizer struct{ *Client }

func (a authorizer) RoundTrip(request *http.Request) (*http.Response, error) {
	if a.token != "" && request.URL.Scheme == a.endpoint.Scheme && request.URL.Host == a.endpoint.Host {
		request = request.Clone(request.Context())
		request.Header.Set("Authorization", "Bearer "+a.token)
	}
	return http.DefaultTransport.RoundTrip(request)
}
