package page

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/stepbeam/stepbeam/internal/testkit"
)

type object = map[string]any

// A browser is a headless Chromium with no network. It speaks the DevTools
// protocol over two pipes: JSON messages, each ending in a NUL.
type browser struct {
	commands, replyPipe *os.File
	replies             *bufio.Reader
	lastID              int
}

func startBrowser(tb testing.TB) *browser {
	tb.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil {
		tb.Skip("needs chromium on the PATH; on Debian, apt install chromium")
	}
	theirCommands, commands, err := os.Pipe()
	testkit.NoError(tb, err)
	replies, theirReplies, err := os.Pipe()
	testkit.NoError(tb, err)
	cmd := exec.CommandContext(tb.Context(), program, "--headless", "--remote-debugging-pipe", "--user-data-dir="+tb.TempDir(), "--window-size=1400,1000",
		"--host-resolver-rules=MAP * ~NOTFOUND", "--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--disable-quic", "--disable-gpu", "--disable-dev-shm-usage", "--no-first-run", "--no-startup-window")
	if os.Geteuid() == 0 { // Chromium's sandbox refuses root
		cmd.Args = append(cmd.Args, "--no-sandbox")
	}
	var log strings.Builder
	cmd.Stderr, cmd.ExtraFiles = &log, []*os.File{theirCommands, theirReplies}
	cmd.Cancel, cmd.WaitDelay = commands.Close, time.Minute // it tidies up and exits once its commands end
	testkit.NoError(tb, cmd.Start(), theirCommands.Close(), theirReplies.Close())
	tb.Cleanup(func() {
		defer replies.Close()
		if _ = cmd.Wait(); tb.Failed() {
			tb.Logf("Chromium's log:\n%s", &log)
		}
	})
	return &browser{commands: commands, replyPipe: replies, replies: bufio.NewReader(replies)}
}

// A tab fails its test if the page throws, logs an error, or asks for anything but its own file.
type tab struct {
	testing.TB
	*browser
	target, session, address string
	loaded                   bool
}

func (b *browser) newTab(tb testing.TB) *tab {
	t := &tab{TB: tb, browser: b}
	t.target = t.call("Target.createTarget", object{"url": "about:blank"}).Get("targetId").Str
	t.session = t.call("Target.attachToTarget", object{"targetId": t.target, "flatten": true}).Get("sessionId").Str
	for _, domain := range []string{"Page", "Runtime", "Log", "Network"} {
		t.call(domain+".enable", object{})
	}
	t.call("Network.emulateNetworkConditions", object{"offline": true, "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1})
	return t
}

func (t *tab) close() { t.call("Target.closeTarget", object{"targetId": t.target}) }

func (t *tab) call(method string, params object) gjson.Result {
	t.Helper()
	t.lastID++
	command, err := json.Marshal(object{"id": t.lastID, "method": method, "params": params, "sessionId": t.session})
	testkit.NoError(t, err)
	_, err = t.commands.Write(append(command, 0))
	testkit.NoError(t, err)
	reply := t.receive()
	for reply.Get("id").Int() != int64(t.lastID) {
		reply = t.receive()
	}
	if reply.Get("error").Exists() || reply.Get("result.exceptionDetails").Exists() {
		t.Fatalf("%s\n%s", command, reply)
	}
	return reply.Get("result")
}

func (t *tab) receive() gjson.Result {
	t.Helper()
	testkit.NoError(t, t.replyPipe.SetReadDeadline(time.Now().Add(2*time.Minute)))
	text, err := t.replies.ReadString(0)
	testkit.NoError(t, err)
	message := gjson.Parse(strings.TrimSuffix(text, "\x00"))
	switch message.Get("method").Str {
	case "Page.loadEventFired":
		t.loaded = true
	case "Runtime.exceptionThrown", "Log.entryAdded", "Page.javascriptDialogOpening":
		t.Errorf("the page reports %s", message)
	case "Network.requestWillBeSent":
		if address := message.Get("params.request.url").Str; strings.Split(address, "#")[0] != t.address {
			t.Errorf("the page asks for %s", address)
		}
	}
	return message
}

// open returns once the first question's trees are on the screen.
func (t *tab) open(path string) {
	t.Helper()
	t.address, t.loaded = (&url.URL{Scheme: "file", Path: path}).String(), false
	for t.call("Page.navigate", object{"url": t.address}); !t.loaded; {
		t.receive()
	}
	t.settle()
}

func (t *tab) settle() {
	t.Helper()
	t.evaluate(`(async () => {
		do await new Promise(requestAnimationFrame); while (document.querySelector("[aria-busy=true]"));
		await new Promise((painted) => setTimeout(painted));
	})()`)
}

func (t *tab) evaluate(format string, args ...any) gjson.Result {
	t.Helper()
	return t.call("Runtime.evaluate", object{"expression": fmt.Sprintf(format, args...), "returnByValue": true, "awaitPromise": true}).Get("result.value")
}

// click uses the mouse, so it misses an element that is hidden or covered.
func (t *tab) click(selector string) {
	t.Helper()
	box := t.evaluate(`{
		const element = document.querySelector(%q);
		element.scrollIntoView({block: "center"});
		element.getBoundingClientRect().toJSON();
	}`, selector)
	x, y := box.Get("x").Num+box.Get("width").Num/2, box.Get("y").Num+box.Get("height").Num/2
	for _, event := range []string{"mousePressed", "mouseReleased"} {
		t.call("Input.dispatchMouseEvent", object{"type": event, "x": x, "y": y, "button": "left", "clickCount": 1})
	}
	t.settle()
}

// choose takes a menu to its nth choice by the keyboard.
func (t *tab) choose(id string, n int) {
	t.Helper()
	const home, down = 36, 40
	t.evaluate(`document.getElementById(%q).focus()`, id)
	t.call("Input.dispatchKeyEvent", object{"type": "rawKeyDown", "key": "Home", "windowsVirtualKeyCode": home})
	for range n {
		t.call("Input.dispatchKeyEvent", object{"type": "rawKeyDown", "key": "ArrowDown", "windowsVirtualKeyCode": down})
	}
	t.settle()
}

func (t *tab) texts(selector string) (texts []string) {
	t.Helper()
	for _, text := range t.evaluate(`[...document.querySelectorAll(%q)].map((e) => e.textContent)`, selector).Array() {
		texts = append(texts, text.Str)
	}
	return texts
}

func (t *tab) style(selector, property string) string {
	t.Helper()
	return t.evaluate(`getComputedStyle(document.querySelector(%q))[%q]`, selector, property).Str
}
