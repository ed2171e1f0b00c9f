package download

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

	"github.com/stepbeam/stepbeam/internal/install/silence"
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

// A Client asks for files, and again after a failure that may pass.
type Client struct {
	Transport http.RoundTripper                    // nil sends no credentials
	Patience  time.Duration                        // how long a server may stay silent
	Notes     io.Writer                            // is told of each pause before a retry
	After     func(time.Duration) <-chan time.Time // nil is [time.After]
}

// A Refusal is an answer that brings no part of the file.
type Refusal struct {
	Status int
	Header http.Header
	Wait   time.Duration // what the server asked for, if that was too long to wait
}

func (r *Refusal) Error() string { return fmt.Sprint("the server answered HTTP ", r.Status) }

// Get asks for the bytes from offset on. A response has the status 200 or 206.
// An error never holds the address, since one that was redirected to may be signed.
func (c Client) Get(ctx context.Context, address string, offset int64) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	request.Header.Set("User-Agent", "stepbeam")
	request.Header.Set("Accept-Encoding", "identity") // offsets count the file's own bytes
	if offset > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	}
	if c.After == nil {
		c.After = time.After
	}
	for retries := 0; ; retries++ {
		wait, trouble := min(firstPause<<retries, longestPause), "dropped the connection"
		response, err := c.send(request)
		if refusal, ok := errors.AsType[*Refusal](err); ok && slices.Contains(passingStatuses, refusal.Status) {
			trouble = fmt.Sprint("answered HTTP ", refusal.Status)
			if asked, ok := refusal.askedWait(); asked > longestWait {
				refusal.Wait = asked
				return nil, refusal
			} else if ok {
				wait = asked
			}
		} else if !dropped(err) {
			return response, err
		}
		if retries == maxRetries {
			return nil, err
		}
		fmt.Fprintf(c.Notes, "%s %s; trying again in %v\n", request.URL.Host, trouble, wait)
		select {
		case <-c.After(wait):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (c Client) send(request *http.Request) (*http.Response, error) {
	response, err := silence.Watch(request.Context(), c.Patience, func(ctx context.Context) (*http.Response, error) {
		response, err := (&http.Client{Transport: c.Transport}).Do(request.WithContext(ctx))
		return response, errors.Unwrap(err) // the wrapper holds the address
	})
	if err != nil || response.StatusCode == http.StatusOK || response.StatusCode == http.StatusPartialContent {
		return response, err
	}
	response.Body.Close()
	return nil, &Refusal{Status: response.StatusCode, Header: response.Header}
}

// dropped leaves out a host that cannot be reached at all, so that a machine with no network learns so at once.
func dropped(err error) bool {
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, syscall.ECONNRESET)
}

// askedWait returns when the server says to come back.
func (r *Refusal) askedWait() (time.Duration, bool) {
	// RateLimit comes with every answer, but only a 429 is about it.
	if reset := rateLimitReset.FindStringSubmatch(r.Header.Get("RateLimit")); reset != nil && r.Status == http.StatusTooManyRequests {
		if seconds, err := strconv.ParseUint(reset[1], 10, 32); err == nil {
			return time.Duration(seconds+1) * time.Second, true // it is rounded down
		}
	}
	retryAfter := r.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(retryAfter, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	date, err := http.ParseTime(retryAfter)
	return max(0, time.Until(date).Round(time.Second)), err == nil
}
