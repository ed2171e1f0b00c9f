package hub

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"syscall"
	"time"
)

const (
	maxRetries               = 5
	firstPause, longestPause = time.Second, 8 * time.Second
	// longestWait is the most that a server may ask for. The Hub's limits renew every five minutes.
	longestWait = 10 * time.Minute
)

var (
	passingStatuses = []int{
		http.StatusRequestTimeout, http.StatusTooManyRequests, http.StatusInternalServerError,
		http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout,
	}
	rateLimitReset = regexp.MustCompile(`;\s*t\s*=\s*(\d+)`) // as in "api";r=0;t=55
)

// get asks for the bytes from offset on, and again after a failure that may pass.
// A response has the status 200 or 206.
func (c *Client) get(ctx context.Context, repo, address string, offset int64) (*http.Response, error) {
	for retries := 0; ; retries++ {
		wait, trouble := min(firstPause<<retries, longestPause), "dropped the connection"
		response, err := c.send(ctx, repo, address, offset)
		switch {
		case err == nil && succeeded(response):
			return response, nil
		case err == nil:
			response.Body.Close()
			if err = c.refusal(repo, response); !slices.Contains(passingStatuses, response.StatusCode) {
				return nil, err
			}
			trouble = fmt.Sprint("answered HTTP ", response.StatusCode)
			if asked, ok := askedWait(response); ok {
				wait = asked
			}
		case !dropped(err):
			return nil, err
		}
		if wait > longestWait {
			return nil, fmt.Errorf("%w, in %v", err, wait)
		} else if retries == maxRetries {
			return nil, err
		}
		fmt.Fprintf(c.notes, "%s %s; trying again in %v\n", c.endpoint.Host, trouble, wait)
		select {
		case <-c.after(wait):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// dropped leaves out a host that cannot be reached at all, so that a machine with no network learns so at once.
func dropped(err error) bool {
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, syscall.ECONNRESET)
}

// askedWait returns when the server says to come back.
func askedWait(response *http.Response) (time.Duration, bool) {
	// RateLimit comes with every answer, but only a 429 is about it.
	if reset := rateLimitReset.FindStringSubmatch(response.Header.Get("RateLimit")); reset != nil && response.StatusCode == http.StatusTooManyRequests {
		if seconds, err := strconv.ParseUint(reset[1], 10, 32); err == nil {
			return time.Duration(seconds+1) * time.Second, true // it is rounded down
		}
	}
	retryAfter := response.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(retryAfter, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	date, err := http.ParseTime(retryAfter)
	return max(0, time.Until(date).Round(time.Second)), err == nil
}
