package run

import (
	"os"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

func TestFindReadsEachRunOnce(t *testing.T) {
	fixture, err := os.OpenRoot("testdata/format-1")
	testkit.NoError(t, err)
	defer fixture.Close()
	t.Chdir(t.TempDir())
	for _, dir := range []string{"sweep/a", "sweep/a/inner", "sweep/task/b", "sweep/.trash/c", "deep/1/2/3/4/5"} {
		testkit.NoError(t, os.CopyFS(dir, fixture.FS()))
	}
	testkit.NoError(t, os.Symlink("a", "sweep/latest"))
	testkit.NoError(t, os.Symlink(".", "sweep/loop"))
	testkit.NoError(t, os.WriteFile("sweep/notes.txt", nil, 0o666))

	runs, err := Find("sweep", "sweep/task/b/")
	testkit.NoError(t, err)
	testkit.Equal(t, column(runs, (*Run).Path), []string{"sweep/a", "sweep/task/b"})
	testkit.Equal(t, []bool{runs[0].IsAt("sweep/latest"), runs[1].IsAt("sweep/latest")}, []bool{true, false})

	for path, want := range map[string]string{
		"deep": "deep holds no run", "sweep/notes.txt": "sweep/notes.txt is a file", "absent": "absent: no such file",
	} {
		if _, err := Find("sweep", path); !badinput.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
}
