package remote

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/install/silence"
)

const (
	maxReply       = 64 << 20 // bytes; a whole vocabulary's probabilities fit
	maxConnections = 256
	maxResends     = 3
	connectLimit   = 30 * time.Second

	longestSilence         = 10 * time.Minute // a request may be queued behind other clients'
	longestSilenceUnqueued = time.Minute      // for what a server says about itself
)

// A client speaks JSON to one server.
type client struct {
	base, key string
	http      *http.Client
	pause     time.Duration // before the first retry
}

type object = map[string]any

func newClient(address, key string) (*client, error) {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return nil, badinput.Errorf("a server's URL looks like http://127.0.0.1:8080")
	}
	if u.User != nil || u.RawQuery != "" || u.Fragment != "" { // URLs end up in messages and files
		return nil, badinput.Errorf("a server's URL takes no password, query or fragment; give a key in STEPBEAM_API_KEY")
	}
	return &client{
		base: strings.TrimSuffix(strings.TrimRight(u.String(), "/"), "/v1"), key: key, pause: firstPause,
		http: &http.Client{
			Transport: &http.Transport{
				Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true, MaxIdleConnsPerHost: maxConnections,
				DialContext: (&net.Dialer{Timeout: connectLimit}).DialContext, TLSHandshakeTimeout: connectLimit,
				IdleConnTimeout: 2 * time.Second, // llama-server gives each open connection a thread
			},
			// Prompts and the key go only where the user sent them.
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	}, nil
}

// call posts request, or gets path if it is nil, and decodes the reply.
func (c *client) call(ctx context.Context, path string, request object, reply any) error {
	return c.retry(ctx, func() error { return c.callOnce(ctx, path, request, reply) })
}

func (c *client) callOnce(ctx context.Context, path string, request object, reply any) error {
	body, err := c.send(ctx, path, request)
	if err != nil {
		return err
	}
	defer body.Close()
	data, err := io.ReadAll(io.LimitReader(body, maxReply))
	if err != nil {
		return err
	}
	return c.decode(data, reply)
}

// errEnough is how a reader of events hangs up, which cancels the generation.
var errEnough = errors.New("no more events are wanted")

// stream posts request and hands each server-sent event to read. Only the
// caller can take back what was read, so it is the caller that retries.
func stream[Event any](ctx context.Context, c *client, path string, request object, read func(Event) error) error {
	body, err := c.send(ctx, path, request)
	if err != nil {
		return err
	}
	defer body.Close()
	lines := bufio.NewScanner(body)
	lines.Buffer(nil, maxReply)
	for lines.Scan() && lines.Err() == nil { // after an error, the last line is incomplete
		data, isData := bytes.CutPrefix(lines.Bytes(), []byte("data:"))
		if data = bytes.TrimSpace(data); !isData || string(data) == "[DONE]" {
			continue
		}
		var event Event
		if err := c.decode(data, &event); err != nil {
			return err
		}
		if err := read(event); errors.Is(err, errEnough) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return lines.Err()
}

func (c *client) decode(data []byte, reply any) error {
	if bytes.Contains(data, []byte(`"error":`)) {
		if failure, ok := c.parseFailure(http.StatusOK, data); ok {
			return failure
		}
	}
	if json.Unmarshal(data, reply) != nil {
		return fmt.Errorf("the server's reply is not the JSON expected: %s", quote(c.withoutKey(string(data))))
	}
	return nil
}

// send returns the body of a successful reply.
func (c *client) send(ctx context.Context, path string, request object) (io.ReadCloser, error) {
	limit := longestSilence
	if request == nil {
		limit = longestSilenceUnqueued
	}
	response, err := silence.Watch(ctx, limit, func(ctx context.Context) (*http.Response, error) { return c.deliver(ctx, path, request) })
	if err != nil {
		return nil, err
	}
	if response.StatusCode == http.StatusOK {
		return response.Body, nil
	}
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, 1<<16))
	if err != nil && !errors.Is(err, errBrokenOff) { // the status is reported even with half a body
		return nil, err
	}
	failure, _ := c.parseFailure(response.StatusCode, data)
	failure.retryAfter = response.Header.Get("Retry-After")
	return nil, failure
}

// deliver sends a request again if its connection breaks before any reply. net/http does that only for
// a kept connection, and not when it breaks during the write. No request changes what a later one returns.
func (c *client) deliver(ctx context.Context, path string, request object) (*http.Response, error) {
	for resends := 0; ; resends++ {
		var connected atomic.Bool
		trace := &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }}
		response, err := c.sendOnce(httptrace.WithClientTrace(ctx, trace), path, request)
		if err == nil || !connected.Load() || ctx.Err() != nil || resends == maxResends {
			return response, err
		}
	}
}

func (c *client) sendOnce(ctx context.Context, path string, request object) (*http.Response, error) {
	method, body := http.MethodGet, io.Reader(nil)
	if request != nil {
		data, err := json.Marshal(request)
		if err != nil {
			return nil, err
		}
		method, body = http.MethodPost, bytes.NewReader(data)
	}
	r, err := http.NewRequestWithContext(ctx, method, c.base+path, body)
	if err != nil {
		return nil, err
	}
	r.Header.Set("Content-Type", "application/json")
	r.Header["Idempotency-Key"] = nil // never sent; it lets net/http resend on a kept connection that proves closed
	if c.key != "" {
		r.Header.Set("Authorization", "Bearer "+c.key)
	}
	response, err := c.http.Do(r)
	if err != nil {
		return nil, fmt.Errorf("cannot reach the server: %w", err)
	}
	return response, nil
}
