package run

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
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
