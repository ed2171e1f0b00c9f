# Every example here was written for stepbeam; none comes from the benchmark.
version: 1
name: math
about: problems whose answer is an exact number, an expression, an interval or a tuple
style: cot

answer:
  type: math

prompts:
  pal: Each function solves the problem in its docstring exactly, one step to a line.
  pot: Each script solves a problem exactly, one step to a line, and stores the answer in ans.
  cot: Solve each problem, one step to a line, and put the exact answer in \boxed{}.
  direct: Answer each problem with its exact answer alone, in \boxed{}.
  judge: Each step of these solutions is checked, given the steps before it.

examples:
  - question: A bag holds 4 green counters and 7 white ones. Two are drawn without replacement. What is the probability that their colours differ?
    answer: \frac{28}{55}
    program: |
      all_pairs = math.comb(4 + 7, 2)
      mixed_pairs = 4 * 7
      probability = fractions.Fraction(mixed_pairs, all_pairs)
    result: probability
    prose: |
      There are $\binom{11}{2} = 55$ pairs of counters.
      Of these, $4 \cdot 7 = 28$ have one counter of each colour.

  - question: A rectangle has a diagonal of length $14$ and a side of length $4$. What is its area?
    answer: 24\sqrt{5}
    program: |
      other_side = sympy.sqrt(14**2 - 4**2)
      area = 4 * other_side
    result: area
    prose: |
      The other side is $\sqrt{14^2 - 4^2} = \sqrt{180} = 6\sqrt{5}$.
      The area is $4 \cdot 6\sqrt{5} = 24\sqrt{5}$.

  - question: Find the remainder when $3^{47}$ is divided by $11$.
    answer: "9"
    program: |
      remainder = pow(3, 47, 11)
    result: remainder
    prose: |
      Since $3^5 = 243 = 22 \cdot 11 + 1$, we have $3^5 \equiv 1 \pmod{11}$.
      Then $3^{47} = (3^5)^9 \cdot 3^2 \equiv 9 \pmod{11}$.

  - question: Solve $\frac{x + 3}{x - 8} \le 0$. Give the answer as an interval.
    answer: "[-3, 8)"
    program: |
      x = sympy.Symbol("x")
      solutions = sympy.solveset((x + 3) / (x - 8) <= 0, x, sympy.Reals)
    result: solutions
    prose: |
      The numerator and the denominator have opposite signs when $-3 < x < 8$.
      The fraction is $0$ at $x = -3$, and is undefined at $x = 8$.

  - question: Let $f(x) = x^2 - 5x$. Expand and simplify $f(x + 4)$.
    answer: x^{2} + 3x - 4
    program: |
      x = sympy.Symbol("x")
      shifted = (x + 4)**2 - 5 * (x + 4)
      expanded = sympy.expand(shifted)
    result: expanded
    prose: |
      Substituting gives $f(x + 4) = (x + 4)^2 - 5(x + 4)$.
      That is $x^2 + 8x + 16 - 5x - 20 = x^2 + 3x - 4$.

judge:
  programs:
    - question: What is the sum of the roots of $3x^2 - 13x + 4 = 0$?
      steps:
        - text: x = sympy.Symbol("x")
        - text: roots = sympy.solve(3 * x**2 + 13 * x + 4, x)
          wrong: the coefficient of x is -13, not 13
        - text: total = sum(roots)
          remark: it only inherits the error in the equation
      result: total
    - question: A circle has circumference $18\pi$. What is the area of a sector of $40^\circ$?
      steps:
        - text: radius = 18 * sympy.pi / (2 * sympy.pi)
        - text: circle_area = sympy.pi * radius**2
        - text: sector_area = circle_area * sympy.Rational(40, 360)
      result: sector_area
    - question: In how many ways can a club of 9 members choose a chair and a different treasurer?
      steps:
        - text: members = 9
        - text: ways = math.comb(members, 2)
          wrong: the two posts differ, so the order of the choice matters
      result: ways
  prose:
    - question: What is the sum of the roots of $3x^2 - 13x + 4 = 0$?
      steps:
        - text: The roots of $ax^2 + bx + c = 0$ add up to $\frac{b}{a}$.
          wrong: they add up to $-\frac{b}{a}$
        - text: Here $a = 3$ and $b = -13$.
        - text: So the answer is $\boxed{-\frac{13}{3}}$.
          remark: it only inherits the error in the sign
    - question: A circle has circumference $18\pi$. What is the area of a sector of $40^\circ$?
      steps:
        - text: The radius is $\frac{18\pi}{2\pi} = 9$, so the circle has area $81\pi$.
        - text: The sector is $\frac{40}{360} = \frac{1}{9}$ of the circle.
        - text: So the answer is $\boxed{9\pi}$.
    - question: Find the largest $x$ for which $\sqrt{x + 19} = x - 1$.
      steps:
        - text: Squaring gives $x + 19 = x^2 - 2x + 1$, so $x^2 - 3x - 18 = 0$.
        - text: This factors as $(x - 9)(x + 2) = 0$.
          wrong: it factors as $(x - 6)(x + 3) = 0$
        - text: So the answer is $\boxed{-2}$.
          wrong: $-2$ is the smaller root, and the question asks for the largest
