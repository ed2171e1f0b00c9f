package remote

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"time"
)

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
