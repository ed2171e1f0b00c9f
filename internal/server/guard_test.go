package server

import (
	"net/http"
	"testing"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

func TestAWebPageCannotDriveTheServer(t *testing.T) {
	r := newRig(t, nil, "a")
	const body = "{" + hello + "}"
	r.expect(http.StatusForbidden, chatPath, body, "Origin", "https://page.example")
	r.expect(http.StatusForbidden, chatPath, body, "Origin", "null")
	r.expect(http.StatusForbidden, chatPath, body, "Sec-Fetch-Site", "same-site")
	r.expect(http.StatusUnsupportedMediaType, chatPath, body, "Content-Type", "text/plain")
	r.expect(http.StatusForbidden, chatPath, body, "Host", "page.example", "Origin", "http://page.example", "Sec-Fetch-Site", "same-origin")
	r.expect(http.StatusForbidden, "/metrics", "", "Host", "localhost.page.example")
	testkit.Equal(t, r.generator.Rows(), 0)
	for _, host := range []string{"localhost", "localhost:1", "[::1]:1"} {
		r.expect(http.StatusOK, chatPath, body, "Host", host, "Content-Type", "application/json; charset=utf-8")
	}
}

func TestAKeyGuardsAllButHealth(t *testing.T) {
	r := newRig(t, func(s *Server) { s.options.APIKey = "sesame" })
	for _, given := range []string{"", "Bearer", "Bearer sesam", "Basic sesame"} {
		testkit.Contains(t, r.expect(http.StatusUnauthorized, "/metrics", "", "Authorization", given), "invalid_api_key")
	}
	r.expect(http.StatusOK, "/v1/models", "", "Authorization", "bearer sesame", "Host", "node7.example")
	r.expect(http.StatusOK, "/health", "")
}

func TestOnlyLoopbackNeedsNoKey(t *testing.T) {
	for address, open := range map[string]bool{"127.0.0.1:1": false, "[::1]:1": false, ":1": true, "": true, "0.0.0.0:1": true, "[::]:1": true} {
		_, withoutKey := Address(address, "") // which opens no socket
		_, withKey := Address(address, "key")
		testkit.Equal(t, []any{address, badinput.Is(withoutKey), withKey}, []any{address, open, nil})
	}
}
