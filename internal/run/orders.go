package run

import (
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/combin"
)

// A point of a curve is the mean of about so many votes, which puts the standard error
// that their orders add to its accuracy under 0.3 points. The bounds are for one question.
const (
	votesPerPoint           = 30_000
	leastOrders, mostOrders = 20, 1000
)

// An ordering says in which orders a curve takes each question's samples.
type ordering struct {
	count int
	// rotations of each shuffle are taken, so that every sample comes first equally often.
	// It is 0 where there are few enough orders to take them all.
	rotations int
}

func orderingOf(samples, questions int) ordering {
	wanted := min(max(votesPerPoint/max(1, questions), leastOrders), mostOrders)
	all := 1
	for n := 2; n <= samples && all <= wanted; n++ {
		all *= n
	}
	if all <= wanted {
		return ordering{count: all}
	}
	rotations := min(samples, wanted)
	return ordering{count: (wanted + rotations - 1) / rotations * rotations, rotations: rotations}
}

// inOrders returns a pool in each of an ordering's orders. They depend on nothing but the seed.
func inOrders[T any](o ordering, pool []T, seed ...any) [][]T {
	random := rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Appendln(nil, seed...))))
	orders, shuffled := make([][]T, o.count), slices.Clone(pool)
	for i := range orders {
		if o.rotations == 0 {
			orders[i] = permutation(pool, i)
			continue
		}
		if i%o.rotations == 0 {
			random.Shuffle(len(shuffled), func(a, b int) { shuffled[a], shuffled[b] = shuffled[b], shuffled[a] })
		}
		first := i % o.rotations * len(pool) / o.rotations
		orders[i] = slices.Concat(shuffled[first:], shuffled[:first])
	}
	return orders
}

// places are those of a pool's samples, as they were drawn.
func places(samples int) []int {
	all := make([]int, samples)
	for i := range all {
		all[i] = i
	}
	return all
}

// mostSubsets lets a pool of 10 be taken in all of its subsets.
const mostSubsets = 256

// subsets returns the places of every k of n samples, if those are few, and otherwise the first k of each order.
func subsets(n, k int, orders [][]int) (some [][]int) {
	if math.Round(combin.GeneralizedBinomial(float64(n), float64(k))) <= mostSubsets {
		for each := combin.NewCombinationGenerator(n, k); each.Next(); {
			some = append(some, each.Combination(nil))
		}
		return some
	}
	for _, order := range orders {
		some = append(some, order[:k])
	}
	return some
}

// chanceOfNone is the chance that k of n samples hold none of some m. One less it is pass@k (Chen et al. 2021).
func chanceOfNone(n, m, k int) float64 {
	chance := 1.0
	for i := 0; i < m && chance > 0; i++ {
		chance *= float64(n-k-i) / float64(n-i)
	}
	return chance
}

// permutation numbers a pool's orders from 0, which is its own, and starts again after the last.
func permutation[T any](pool []T, number int) []T {
	order := slices.Clone(pool)
	for i := range order {
		left := len(order) - i
		other := i + number%left
		order[i], order[other], number = order[other], order[i], number/left
	}
	return order
}
