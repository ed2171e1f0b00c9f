package remote

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/install/silence"
)

const maxQuoted = 400 // characters

var (
	errNoProbabilities = fmt.Errorf("the server gives no log-probabilities: %w", errors.ErrUnsupported)
	errBrokenOff       = silence.ErrBrokenOff // also of a stream that ends before its last event
	errAborted         = errors.New("the server gave up the request")
)

// A failure is an error that the server reported.
type failure struct {
	status        int
	kind, message string
	retryAfter    string // the header
}

// parseFailure reads an error's body, and reports whether it had the usual form.
func (c *client) parseFailure(status int, body []byte) (*failure, bool) {
	var reply struct {
		Error *struct {
			Type, Message string
			Code          any // a status, or at OpenAI a name
		}
	}
	if json.Unmarshal(body, &reply) != nil || reply.Error == nil {
		return &failure{status: status, message: c.withoutKey(strings.TrimSpace(string(body)))}, false
	}
	if status == http.StatusOK { // it was sent before the error arose
		status = http.StatusInternalServerError
		if code, _ := reply.Error.Code.(float64); code >= 400 && code < 600 {
			status = int(code)
		}
	}
	return &failure{status: status, kind: reply.Error.Type, message: c.withoutKey(reply.Error.Message)}, true
}

// withoutKey is for servers that repeat the key that they refuse.
func (c *client) withoutKey(text string) string {
	if c.key == "" {
		return text
	}
	return strings.ReplaceAll(text, c.key, "[key]")
}

func (f *failure) Error() string {
	text := fmt.Sprintf("the server answered %d %s: %s", f.status, http.StatusText(f.status), quote(f.message))
	if f.status == http.StatusUnauthorized {
		text += "; give its key in STEPBEAM_API_KEY"
	}
	return text
}

var (
	contextLimit = regexp.MustCompile(`(?i)(?:context (?:length|size|window)|maximum (?:model|allowed) length)(?: is| of)?(?: only)?:? \(?(\d+)` +
		`|greater than max_model_len=(?:max_total_tokens=)?(\d+)`)
	tokenCount = regexp.MustCompile(`(\d+) (?:input )?tokens`)
)

// Unwrap finds a request that does not fit the context. Only the words tell which
// count is the limit: the others may be the prompt's, the total, or a bound on either.
func (f *failure) Unwrap() error {
	named := contextLimit.FindStringSubmatch(f.message)
	if f.status != http.StatusBadRequest || named == nil {
		return nil
	}
	limit, err := strconv.Atoi(named[1] + named[2])
	if err != nil {
		return err
	}
	needed := limit + 1
	for _, count := range tokenCount.FindAllStringSubmatch(f.message, -1) {
		if n, err := strconv.Atoi(count[1]); err == nil {
			needed = max(needed, n)
		}
	}
	return &engine.TooLongError{Tokens: needed, Limit: limit}
}

// hasStatus reports whether err is a failure with this status.
func hasStatus(err error, status int) bool {
	f, ok := errors.AsType[*failure](err)
	return ok && f.status == status
}

func isTooLong(err error) bool {
	_, is := errors.AsType[*engine.TooLongError](err)
	return is
}

// A slotTooSmall replaces the advice of an [engine.TooLongError], which is for local models.
type slotTooSmall struct{ cause *engine.TooLongError }

func (e slotTooSmall) Unwrap() error { return e.cause }

func (e slotTooSmall) Error() string {
	return fmt.Sprintf("the prompt needs at least %d tokens, but a slot of the server holds %d: start it with a larger -c or a smaller -np",
		e.cause.Tokens, e.cause.Limit)
}

// quote makes what a server wrote short, and harmless to a terminal.
func quote(texts ...string) string {
	return fmt.Sprintf("%.*q", maxQuoted, strings.Join(texts, ", "))
}

const (
	maxRetries   = 8
	firstPause   = 250 * time.Millisecond // doubling, the pauses add up to a minute
	longestPause = time.Minute
)

// retry calls attempt until it succeeds or fails for good.
func (c *client) retry(ctx context.Context, attempt func() error) error {
	for retries := 0; ; retries++ {
		err := attempt()
		if !temporary(err) || retries == maxRetries {
			return err
		}
		pause := c.pause << retries
		if f, ok := errors.AsType[*failure](err); ok {
			if seconds, err := strconv.ParseUint(f.retryAfter, 10, 31); err == nil {
				pause = time.Duration(seconds) * time.Second
			}
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(min(pause, longestPause)):
		}
	}
}

func temporary(err error) bool {
	f, reported := errors.AsType[*failure](err)
	if !reported {
		return errors.Is(err, errAborted) || errors.Is(err, errBrokenOff)
	}
	switch f.status {
	case http.StatusRequestTimeout, http.StatusConflict:
		return true
	case http.StatusTooManyRequests:
		return f.kind != "insufficient_quota"
	}
	return f.status >= http.StatusInternalServerError && !cacheOverflowed(f) // an overflow needs fewer slots, not time
}
