package run

import (
	"fmt"
	"math"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
)

func TestASmallPoolIsTakenInEveryOrder(t *testing.T) {
	seen := map[string]int{}
	for _, order := range inOrders(orderingOf(4, 100), []byte("abcd")) {
		seen[string(order)]++
	}
	testkit.Equal(t, []int{len(seen), seen["dcba"]}, []int{24, 1})
}

// Rotations alone keep neighbours together: of these, the first three would have a majority right in 4 of 10.
func TestTheOrdersGiveTheChanceOfAMajority(t *testing.T) {
	const exact = (4 + 6*6) / 120.0 // of 3 drawn from 4 right and 6 wrong
	for _, questions := range []int{20, 80, 1319} {
		var votes, majorities, firsts int
		for q := range questions {
			for _, order := range inOrders(orderingOf(10, questions), []int{1, 1, 1, 1, 0, 0, 0, 0, 0, 0}, q) {
				votes, majorities, firsts = votes+1, majorities+(order[0]+order[1]+order[2])/2, firsts+order[0]
			}
		}
		testkit.Equal(t, 10*firsts, 4*votes)
		if got := float64(majorities) / float64(votes); math.Abs(got-exact) > 0.004 {
			t.Errorf("%d questions: a majority in %.4f of the votes, want %.4f", questions, got, exact)
		}
	}
}

func TestOrdersFollowFromTheirSeed(t *testing.T) {
	orders := func(seed int) (all string) {
		for _, order := range inOrders(orderingOf(10, 1319), []byte("0123456789"), seed) {
			all += fmt.Sprintf("%s\n", order)
		}
		return all
	}
	first := orders(1)
	testkit.Equal(t, []bool{first == orders(1), first == orders(2)}, []bool{true, false})
}
