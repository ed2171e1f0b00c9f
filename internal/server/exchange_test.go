package server

import (
	"bufio"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
)

// Python's clients send a whole request before they read anything.
func TestAClientThatIsStillSendingGetsItsError(t *testing.T) {
	r := newRig(t, nil)
	body := strings.Repeat("a", 8*maxBodyBytes) // more than the sockets hold
	for _, c := range []struct {
		path    string
		chunked bool
		status  int
	}{{textPath, false, http.StatusRequestEntityTooLarge}, {textPath, true, http.StatusRequestEntityTooLarge}, {"/v1/files", false, http.StatusNotFound}} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, "http://"+r.address+c.path, strings.NewReader(body))
		testkit.NoError(t, err)
		if request.Header.Set("Content-Type", "application/json"); c.chunked {
			request.ContentLength = -1
		}
		connection, err := net.Dial("tcp", r.address)
		testkit.NoError(t, err)
		testkit.NoError(t, request.Write(connection))
		response, err := http.ReadResponse(bufio.NewReader(connection), request)
		testkit.NoError(t, err)
		testkit.Equal(t, response.StatusCode, c.status)
		testkit.NoError(t, response.Body.Close(), connection.Close())
	}
}
