package hub

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/install/download"
)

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
