package sweep

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/stepbeam/stepbeam/internal/session"
)

// TaskKey names eval's argument, which a file gives like a flag.
const TaskKey = "task"

const methodKey = "method"

// A Flag is a key with one value, as a command line would give it.
type Flag struct {
	Name, Value string

	line    int    // 0 if it is not from the file
	written string // the file's text, where Value is a path made from it
}

// Flags have a name at most once.
type Flags []Flag

func (f Flags) find(name string) (Flag, bool) {
	if i := slices.IndexFunc(f, func(flag Flag) bool { return flag.Name == name }); i >= 0 {
		return f[i], true
	}
	return Flag{}, false
}

func (f Flags) has(name string) bool {
	_, ok := f.find(name)
	return ok
}

// Value returns a flag's value, or "" if it is not given.
func (f Flags) Value(name string) string {
	flag, _ := f.find(name)
	return flag.Value
}

func (f Flags) without(names ...string) Flags {
	return slices.DeleteFunc(slices.Clone(f), func(flag Flag) bool { return slices.Contains(names, flag.Name) })
}

// options returns eval's, with the values of these flags, each of which has been tried.
func (f Flags) options() session.Options {
	o := session.Defaults()
	for _, flag := range f.without(ownKeys...) {
		_ = o.Set(flag.Name, flag.Value)
	}
	return o
}

func (f Flag) text() string { return cmp.Or(f.written, f.Value) }

// String shows a flag as one word.
func (f Flag) String() string {
	text := f.text()
	if quoted := strconv.Quote(text); text == "" || strings.Contains(text, " ") || quoted != `"`+text+`"` {
		text = quoted
	}
	if f.Name == TaskKey || f.Name == methodKey {
		return text
	}
	return f.Name + "=" + text
}
