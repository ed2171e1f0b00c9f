package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// start confines programs wherever the system is meant to be able to.
func start(tb testing.TB, opts Options) *Sandbox {
	tb.Helper()
	opts.Unconfined = opts.Unconfined || runtime.GOOS != "linux"
	s, err := Start(tb.Context(), opts)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { s.Close() })
	return s
}

func needPackages(t *testing.T, s *Sandbox) {
	t.Helper()
	if missing := s.Info().Missing; len(missing) > 0 {
		t.Skipf("needs %v%s", missing, installAdvice(s.python.packages))
	}
}

func script(source string) Program { return Program{Source: source, Result: "ans"} }

func value(t *testing.T, s *Sandbox, p Program) string {
	t.Helper()
	got, err := s.Run(t.Context(), p)
	if err != nil {
		t.Errorf("%.200q: %v", p.Source, err)
	}
	return got
}

// checkValues runs each script, which must give the value that it maps to.
func checkValues(t *testing.T, s *Sandbox, cases map[string]string) {
	t.Helper()
	for source, want := range cases {
		if got := value(t, s, script(source)); got != want {
			t.Errorf("%.200q gives %q, want %q", source, got, want)
		}
	}
}

// checkFailures runs each script, whose own error must start as it maps to.
func checkFailures(t *testing.T, s *Sandbox, cases map[string]string) {
	t.Helper()
	for source, want := range cases {
		got, err := s.Run(t.Context(), script(source))
		if !errors.As(err, new(*Error)) || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.200q gives %q, %v; want the program's error %q", source, got, err, want)
		}
	}
}

func TestSolutionIsReallyCalled(t *testing.T) {
	s := start(t, Options{})
	for _, body := range []string{
		"    if True:\n        return 6\n    return 7",
		"    k = 2\n    return sum([k * i for i in range(3)])",
		"    print('7 é')\n    return 6",
	} {
		if got := value(t, s, Program{Source: "def solution():\n" + body, Result: "solution()"}); got != "6" {
			t.Errorf("%q gives %q, want 6", body, got)
		}
	}
}

func TestValues(t *testing.T) {
	checkValues(t, start(t, Options{}), map[string]string{
		"ans = 2**100":    "1267650600228229401496703205376",
		"ans = 36 / 2":    "18.0",
		"ans = 0.1 + 0.2": "0.30000000000000004",
		"ans = 1e21":      "1e+21",
		"ans = True":      "True",
		`ans = "é 答\n'"`:  "é 答\n'",
		"ans = [1, 2]":    "[1, 2]",

		"ans = None": "", "ans = math.nan": "", "ans = -math.inf": "", "ans = [None]": "",
		"ans = [7]": "7", "ans = (7,)": "7", "ans = {7}": "7", "ans = {'x': 7}": "7", "ans = [{'x': 7.5}]": "7.5",

		"ans = fractions.Fraction(6, 20)":               "3/10",
		"from decimal import *\nans = Decimal('2.50')":  "2.50",
		"from decimal import *\nans = Decimal('NaN')":   "",
		"ans = datetime.date(2024, 2, 29)":              "2024-02-29",
		"ans = len(list(itertools.permutations('ab')))": "2",
		"ans = collections.Counter('aab')['a']":         "2",
		"ans = len(str(10**5000))":                      "5001",
		"ans = '😊' * 4096":                              strings.Repeat("😊", 4096),

		"import dataclasses, heapq, re, statistics, uuid\nans = statistics.median([1, 5, 9])": "5",
		"from datetime import datetime\nans = datetime.strptime('03/04', '%m/%d').month":      "3",
		"# " + strings.Repeat("long ", 1<<18) + "\nans = 1":                                   "1",
	})
}

func TestFailures(t *testing.T) {
	checkFailures(t, start(t, Options{}), map[string]string{
		"ans = 1 / 0":                        "exception: ZeroDivisionError",
		"ans = (":                            "exception: SyntaxError",
		"ans = 1\x00\xff":                    "exception: ",
		"x = 1":                              "exception: NameError",
		"ans = input()":                      "exception: EOFError",
		"def f(): f()\nf()":                  "exception: RecursionError",
		"raise SystemExit(0)":                "exception: SystemExit",
		"raise ValueError('x' * 10**7)":      "exception: ValueError: xxx",
		"import numpy":                       "exception: ModuleNotFoundError",
		"ans = 'x' * 4097":                   "output",
		"ans = 1 << 10**8":                   "output",
		"import os\nos._exit(3)":             "crash: ended without a result (exit code 3)",
		"import ctypes\nctypes.string_at(0)": "crash: ended without a result (segmentation fault)",
	})
}

func TestPinnedPackages(t *testing.T) {
	s := start(t, Options{})
	needPackages(t, s)
	checkValues(t, s, map[string]string{
		"ans = sympy.Integer(2)**70":         "1180591620717411303424",
		"ans = sympy.Rational(3, 10)":        "3/10",
		"ans = sympy.Float(2.5)":             "2.5",
		"ans = sympy.sqrt(2)":                "1.4142135623730951",
		"ans = sympy.FiniteSet(4)":           "4",
		"ans = sympy.Symbol('x') + 1":        "x + 1",
		"ans = sympy.I":                      "I",
		"ans = sympy.oo":                     "",
		"ans = sympy.nan":                    "",
		"ans = sympy.Integer(1) / 0":         "",
		"ans = solve_it('2*E + 3 = 7', 'E')": "2",

		"ans = solve_it(['a + b = 10', 'a - b == 4'], ['a', 'b'])['b']": "3",
		"ans = solve_it(['x = 1', 'x = 2'], 'x')":                       "",

		"from sympy import *\nx = Symbol('x')\nans = solve(2*x - 8)":                          "4",
		"x, y = sympy.symbols('x y')\nans = solve_it([x + y - 5, sympy.Eq(y, 2)], [x, y])[x]": "3",
		"x = sympy.Symbol('x', positive=True)\nans = solve_it(x**2 - 9, 'x')['x']":            "3",

		"ans = datetime.date(2024, 1, 31) + dateutil.relativedelta.relativedelta(months=1)": "2024-02-29",
		"from dateutil.parser import parse\nans = parse('May 6, 1992').day":                 "6",

		// Only the programs that name sympy find it already imported.
		"import sys\nans = 'sympy' in sys.modules":      "True",
		"import sys\nans = 'sym' + 'py' in sys.modules": "False",
	})
}

func TestWithoutPinnedPackages(t *testing.T) {
	t.Setenv("STEPBEAM_PYTHON_PACKAGES", filepath.Join(t.TempDir(), "absent"))
	s := start(t, Options{})
	if got := s.Info().Missing; !slices.Equal(got, []string{"sympy", "dateutil"}) {
		t.Errorf("Missing = %v", got)
	}
	checkValues(t, s, map[string]string{"ans = math.gcd(4, 6) # no sympy": "2"})
	for _, source := range []string{"from sympy import Symbol", "ans = solve_it('x = 1', 'x')", "ans = dateutil.parser"} {
		_, err := s.Run(t.Context(), script(source))
		for _, err := range []error{err, s.Info().CheckPackagesFor(source)} {
			if !errors.Is(err, ErrMissingPackages) || errors.As(err, new(*Error)) || !strings.Contains(err.Error(), "pip install") {
				t.Errorf("%s: got %v", source, err)
			}
		}
	}
	if err := s.Info().CheckPackagesFor("ans = math.pi"); err != nil {
		t.Error(err)
	}
}

func TestResultsRepeat(t *testing.T) {
	p := script("import random\nans = random.random(), list(set('abcdefghij'))")
	first, second := start(t, Options{}), start(t, Options{})
	want := value(t, first, p)
	checkValues(t, first, map[string]string{p.Source: want})
	checkValues(t, second, map[string]string{p.Source: want})
}

func TestNoStateIsCarried(t *testing.T) {
	s := start(t, Options{})
	value(t, s, script("import builtins\nbuiltins.left = math.pi = ans = 3"))
	checkValues(t, s, map[string]string{"ans = math.pi": "3.141592653589793"})
	checkFailures(t, s, map[string]string{"ans = left": "exception: NameError"})
}

func TestInterpreters(t *testing.T) {
	venv := t.TempDir()
	python := cmp.Or(os.Getenv("STEPBEAM_PYTHON"), "python3")
	if out, err := exec.Command(python, "-m", "venv", "--without-pip", "--copies", venv).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for name, path := range map[string]string{"system": "/usr/bin/python3", "venv": filepath.Join(venv, "bin", "python")} {
		t.Run(name, func(t *testing.T) {
			if _, err := os.Stat(path); err != nil {
				t.Skip(err)
			}
			t.Setenv("STEPBEAM_PYTHON", path)
			s := start(t, Options{})
			checkValues(t, s, map[string]string{
				"import hashlib, platform\nans = platform.python_version()": s.Info().Version,
				"import sys\nans = sys.executable":                          s.Info().Python,
			})
		})
	}
}

func TestUnusableInterpreter(t *testing.T) {
	broken := filepath.Join(t.TempDir(), "broken")
	if err := os.WriteFile(broken, []byte("#!/bin/sh\necho no such version >&2\nexit 1\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{broken: "no such version", broken + "-absent": "no such file"} {
		t.Setenv("STEPBEAM_PYTHON", path)
		_, err := Start(t.Context(), Options{})
		if text := fmt.Sprint(err); !strings.Contains(text, want) || !strings.Contains(text, "STEPBEAM_PYTHON") {
			t.Errorf("%s: got %v, want %q and advice", path, err, want)
		}
	}
}
