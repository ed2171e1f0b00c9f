package symbolic

import (
	"strings"
	"testing"
	"time"

	"github.com/stepbeam/stepbeam/internal/sandbox"
)

// Each line is two answers, with == or != between them.
const pairs = `
\frac{\sqrt3}{2} == \sqrt{3}/2
[2,5) != [2,5]
\frac{1}{2016} != \frac{1}{2017}
\frac{1}{2} == 0.5
\dfrac{2}{4} == \frac12
2\frac{1}{2} == 2.5
\frac\pi2 == \frac12\pi
\binom52 == 10
\dfrac2\pi == 2/\pi
\frac\alpha\beta == \frac{\alpha}{\beta}
\sqrt\pi == \pi^{1/2}
\sqrt{12} == 2√3
\sqrt{3+2\sqrt2} == 1+\sqrt2
\frac{2}{\sqrt2} == \sqrt{2}
(x+1)^2 == x^2+2x+1
(x+1)^2 != x^2+1
\frac{2x}{2} == x
x = 5 == 5
x = 5 != y = 5
y = 2x + 3 == 2x - y = -3
1 < x \le 2 == (1, 2]
(-\infty, 0) \cup (1, \infty) == (1, \infty) \cup (-\infty, 0)
(-\infty, 0) \cup (1, \infty) != (-\infty, 0] \cup (1, \infty)
\infty != -\infty
(1, 2) != (2, 1)
(3, \frac{\pi}{2}) == \left(3, \pi/2\right)
(1, 2, 3) != (1, 3, 2)
1, -2 == -2 \text{ and } 1
1 \pm \sqrt{2} == 1 - \sqrt2, 1 + \sqrt2
\begin{pmatrix} 1/2 \\ 3 \end{pmatrix} == \begin{bmatrix} 0.5 \\ 3 \end{bmatrix}
\begin{pmatrix} 1 \\ 3 \end{pmatrix} != \begin{pmatrix} 3 \\ 1 \end{pmatrix}
1+2i == 2 i + 1
(1+i)^2 == 2i
1+2i != 1-2i
\text{Evelyn} == Evelyn
\text{(C)} == C
\text{east} != \text{west}
90^\circ == 90
5 \text{ cm}^2 == 5
5 cm == 5
2 1/2 == 2.5
\$18.90 == 18.9
10,\!080 == 10080
9{,}500 == 9500
1\,000 == 1000
1\,000 != 1
25\% == 25
12.5\% == 12.5
25\% == \frac14
25\% != 26\%
0.\overline{3} == \frac13
0.1\overline{6} == \frac16
0.333333 == \frac13
0.333 != \frac13
0.8660254037844386 == \frac{\sqrt3}{2}
3.14 != \pi
1000001.0 != 1000000
0.0000001 != 0.0000002
0.0000001 != 0
0.000496 != \frac{1}{2016}
10^{-20} != 10^{-21}
\frac{1}{2^{99}} != \frac{1}{2^{100}}
\frac{1}{2004!} != \frac{1}{2006!}
(1, 10^{-20}, 0) != (1, 10^{-21}, 0)
2^{100} + 1 != 2^{100}
2^{10} == 1024
2t != 2
3m != 3c
R-r != r-R
R-r == -r+R
3R != 3r
\frac{M}{m} != \frac{m}{M}
A + b != a + B
\pi R^2 != \pi r^2
\Delta != \delta
abc == cba
east != seat
\text{East} == \text{east}
5 \text{ cm} != 5 \text{ km}
5 cm != 5 km
5 m == 5 \text{ meters}
5m != 5 \text{ cm}
5\,\mathrm{kg} != 5\,\mathrm{g}
5 \text{ cm}^2 != 5 \text{ cm}
5 \text{ cm}^2 == 5 \text{ square centimeters}
5 \text{ m/s} != 5 \text{ km/h}
3 \text{ hours} != 3 \text{ minutes}
2 \text{ hours} == 120 \text{ min}
5 \text{ cm} == 50 \text{ mm}
30^\circ != 30 \text{ radians}
30^\circ == 30 \text{ degrees}
5 \text{ apples} == 5
5 \text{ million} != 5
1.5 \text{ million} == 1500000
\{1,2\} != (1,2)
\{1,2\} == \{2,1\}
0.5, \frac12 == \frac12
x^2 = -1 != x^2 = -4
\sqrt[3]{-8} == -2
2x < 6 == x < 3
2x < 6 != x \le 3
2x < 6 != x > 3
a + b + c == c + b + a
2(3) == 6
2\binom{5}{2} == 20
\log_2(8) == 3
2+3=5 != 3+4=7
2+3=5 == 5
52_8 == 52
52_8 != 52_9
4:30 \text{ p.m.} != 4:30 \text{ a.m.}
\frac{1}{0} != \frac{2}{0}
\nonsense{( != 5
"); import os; os._exit(0) # != 5
`

func start(tb testing.TB, timeout time.Duration) *sandbox.Sandbox {
	tb.Helper()
	box, err := sandbox.Start(tb.Context(), sandbox.Options{Timeout: timeout})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { box.Close() })
	if err := box.StartMath(); err != nil {
		tb.Skip(err)
	}
	return box
}

func TestPairs(t *testing.T) {
	box := start(t, 0)
	for line := range strings.SplitSeq(strings.TrimSpace(pairs), "\n") {
		a, b, want := strings.Cut(line, " == ")
		if !want {
			a, b, _ = strings.Cut(line, " != ")
		}
		for _, pair := range [][2]string{{a, b}, {b, a}} {
			if got, err := box.Accepts(t.Context(), pair[0], pair[1]); got != want || err != nil {
				t.Errorf("%s for the gold %s: got %v, %v", pair[1], pair[0], got, err)
			}
		}
	}

	// An equation may work out its gold, but its last side is not the equation.
	c := New(box)
	for _, pair := range [][2]string{{"1", "2x + y = 1"}, {"2x + y = 1", "1"}} {
		v, err := c.Grade(t.Context(), pair[0], pair[1])
		if agree, _ := c.Agree(t.Context(), pair[0], pair[1]); err != nil || v.Equal != (pair[0] == "1") || agree {
			t.Errorf("%q: got %+v, %v; they agree: %v", pair, v, err, agree)
		}
	}
}

func TestAPowerTowerIsStopped(t *testing.T) {
	library := &counting{Library: start(t, time.Second)}
	c := New(library)
	const tower = `(1, 2, 9^{9^{9^9}})`
	for _, other := range []string{"1", "2", "3"} {
		if v, err := c.Grade(t.Context(), other, tower); err != nil || v.Equal || !strings.HasPrefix(v.Stopped, "comparison stopped: timeout") {
			t.Errorf("got %+v, %v", v, err)
		}
	}
	if calls := library.calls.Load(); calls != 1 {
		t.Errorf("the sandbox was asked %d times", calls)
	}
	if v, err := c.Grade(t.Context(), "27", "3^3"); err != nil || !v.Equal {
		t.Errorf("afterwards: got %+v, %v", v, err)
	}
}

func BenchmarkGrade(b *testing.B) {
	box := start(b, 0)
	grade := func() {
		if v, err := New(box).Grade(b.Context(), `\frac{\sqrt3}{2}`, `\sqrt{3}/2`); err != nil || !v.Equal {
			b.Fatal(v, err)
		}
	}
	grade()
	for b.Loop() {
		grade()
	}
}
