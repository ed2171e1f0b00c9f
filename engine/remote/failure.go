package remote

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"

	"github.com/stepbeam/stepbeam/engine"
)

const maxQuoted = 400 // characters

var (
	errNoProbabilities = fmt.Errorf("the server gives no log-probabilities: %w", errors.ErrUnsupported)
	errBrokenOff       = errors.New("the server's reply broke off")
)

// A failure is an error that the server reported.
type failure struct {
	status        int
	kind, message string
}

// parseFailure reads an error's body, and reports whether it had the usual form.
func (c *client) parseFailure(status int, body []byte) (*failure, bool) {
	var reply struct {
		Error *struct{ Type, Message string }
	}
	if json.Unmarshal(body, &reply) != nil || reply.Error == nil {
		return &failure{status: status, message: c.withoutKey(strings.TrimSpace(string(body)))}, false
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

func (f *failure) temporary() bool {
	return f.status == http.StatusServiceUnavailable || f.status == http.StatusTooManyRequests && f.kind != "insufficient_quota"
}

var (
	aboutContext = regexp.MustCompile(`(?i)context (length|size|window)`)
	tokenCount   = regexp.MustCompile(`(\d+) (?:input )?tokens`)
)

// Unwrap finds a prompt that is too long. Servers word that freely, but the
// first two counts that they name are its length and their limit, in some order.
func (f *failure) Unwrap() error {
	counts := tokenCount.FindAllStringSubmatch(f.message, 2)
	if f.status != http.StatusBadRequest || !aboutContext.MatchString(f.message) || len(counts) < 2 {
		return nil
	}
	a, errA := strconv.Atoi(counts[0][1])
	b, errB := strconv.Atoi(counts[1][1])
	if cmp.Or(errA, errB) != nil {
		return errors.Join(errA, errB)
	}
	return &engine.TooLongError{Tokens: max(a, b), Limit: min(a, b)}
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
