package testkit

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/search"
)

const (
	root   = "../.."
	module = "github.com/stepbeam/stepbeam/"
)

// levels are those of docs/tour.md. A package has that of the longest of these paths that it lies in.
var levels = map[string]int{
	"internal/badinput": 0, "kvcache": 0,
	"internal/text": 1, "internal/backend": 1, "internal/install": 1,
	"internal/llamacpp": 2, "internal/sandbox": 2, "engine": 2,
	"internal/answer": 3, "search": 3, "models": 3, "engine/llama": 3, "engine/remote": 3, "engine/enginetest": 3,
	"internal/task":   4,
	"internal/run":    5,
	"internal/report": 6, "internal/session": 6, "internal/server": 6, "search/tasks": 6, "search/runs": 6,
	"internal/app":     7,
	"cmd":              8,
	"internal/testkit": 9, // above all, so that only tests can import it
}

func levelOf(t *testing.T, dir string) int {
	for path := dir; path != "."; path = filepath.Dir(path) {
		if level, ok := levels[path]; ok {
			return level
		}
	}
	t.Fatalf("%s has no level", dir)
	return 0
}

// folderOf returns the top folder that a package lies in, or the one in internal.
func folderOf(dir string) string {
	folder, _, _ := strings.Cut(strings.TrimPrefix(dir, "internal/"), "/")
	return folder
}

// sources returns the files of every package, without its tests.
func sources(t *testing.T) map[string]*ast.File {
	files := map[string]*ast.File{}
	NoError(t, fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != "." && (path[0] == '.' || path == "dist" || entry.Name() == "testdata") {
			return fs.SkipDir
		} else if err == nil && strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
			files[path], err = parser.ParseFile(token.NewFileSet(), filepath.Join(root, path), nil, parser.SkipObjectResolution)
		}
		return err
	}))
	return files
}

// imports gives the module's own packages by their folders.
func imports(t *testing.T) map[string][]string {
	byDir := map[string][]string{}
	for path, file := range sources(t) {
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			byDir[filepath.Dir(path)] = append(byDir[filepath.Dir(path)], strings.TrimPrefix(imported, module))
		}
	}
	return byDir
}

func TestInternalHasOnlyItsFolders(t *testing.T) {
	found, err := fs.Glob(os.DirFS(root), "internal/*")
	NoError(t, err)
	Equal(t, found, slices.DeleteFunc(slices.Sorted(maps.Keys(levels)), func(path string) bool { return !strings.HasPrefix(path, "internal/") }))
}

func TestImportsGoDownTheLevels(t *testing.T) {
	for dir, all := range imports(t) {
		for _, imported := range all {
			_, err := os.Stat(filepath.Join(root, imported))
			switch from := levelOf(t, dir); {
			case strings.HasPrefix(imported, "github.com/spf13/") && folderOf(dir) != "cmd":
				t.Errorf("%s imports %s, and only cmd parses flags", dir, imported)
			case imported == "C" && folderOf(dir) != "llamacpp":
				t.Errorf("%s has cgo, which belongs in internal/llamacpp", dir)
			case err != nil: // it is not ours
			case levelOf(t, imported) > from || levelOf(t, imported) == from && folderOf(imported) != folderOf(dir):
				t.Errorf("%s, of level %d, imports %s, of level %d", dir, from, imported, levelOf(t, imported))
			}
		}
	}
}

func TestTheCoreNeedsNoLlamaCpp(t *testing.T) {
	byDir := imports(t)
	var needsC func(dir string) bool
	needsC = func(dir string) bool {
		return dir == "C" || slices.ContainsFunc(slices.Compact(slices.Sorted(slices.Values(byDir[dir]))), needsC)
	}
	for _, dir := range []string{"kvcache", "engine", "engine/remote", "engine/enginetest", "search", "search/tasks", "search/runs", "internal/install/bundle/installer"} {
		if len(byDir[dir]) == 0 || needsC(dir) {
			t.Errorf("%s is gone, or links llama.cpp", dir)
		}
	}
	Equal(t, needsC("engine/llama"), true)
}

func TestOnlySearchAndThePresetsCompareAMethodsName(t *testing.T) {
	files, names := sources(t), map[string]bool{}
	for _, m := range search.Methods() {
		names[strconv.Quote(string(m))] = true
	}
	ast.Inspect(files["search/methods.go"], func(node ast.Node) bool {
		if constant, ok := node.(*ast.ValueSpec); ok && len(constant.Values) == 1 && names[spelling(constant.Values[0])] {
			names["search."+constant.Names[0].Name] = true
		}
		return true
	})
	Equal(t, names["search.Beam"], true)
	for path, file := range files {
		ast.Inspect(file, func(node ast.Node) bool {
			var compared []ast.Expr
			switch node := node.(type) {
			case *ast.BinaryExpr:
				compared = []ast.Expr{node.X, node.Y}
			case *ast.CaseClause:
				compared = node.List
			case *ast.CompositeLit: // a list or a set to look one up in
				for _, element := range node.Elts {
					if pair, keyed := element.(*ast.KeyValueExpr); keyed {
						element = pair.Key
					}
					if strings.HasPrefix(spelling(element), "search.") {
						compared = append(compared, element)
					}
				}
			}
			for _, e := range compared {
				if names[spelling(e)] && filepath.Dir(path) != "search" && path != "internal/session/preset.go" {
					t.Errorf("%s goes by the name %s; ask for the method's Traits", path, spelling(e))
				}
			}
			return true
		})
	}
}

// spelling returns a literal or a qualified name as it is written, and "" for anything else.
func spelling(e ast.Expr) string {
	if literal, ok := e.(*ast.BasicLit); ok {
		return literal.Value
	} else if selector, ok := e.(*ast.SelectorExpr); ok {
		if pkg, ok := selector.X.(*ast.Ident); ok {
			return pkg.Name + "." + selector.Sel.Name
		}
	}
	return ""
}
