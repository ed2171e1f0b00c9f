// Package stats estimates accuracies, and differences between them. Its unit is the
// independent question: callers gather a question's repeats and translations first.
// docs/reports.md gives the methods.
package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// Alpha is the share of the time that an interval may miss the truth.
const Alpha = 0.05

// z is the normal quantile of 1 − Alpha/2.
const z = 1.959963984540054

// student is what takes the place of z where a variance was estimated, with so many degrees of freedom.
func student(freedom float64) float64 {
	return distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(1 - Alpha/2)
}

// A Cluster holds the weighted results of one question.
type Cluster struct{ weight, correct, squaredWeights float64 }

// Add counts a result.
func (c *Cluster) Add(weight float64, correct bool) {
	c.weight, c.squaredWeights = c.weight+weight, c.squaredWeights+weight*weight
	if correct {
		c.correct += weight
	}
}

// Proportion returns the weighted share of the results that are correct, and its 95% interval.
// There must be a cluster.
//
// The results in a cluster tend to agree, so the interval counts them as the number of independent
// ones that would vary as much as their clusters do (Kish's effective sample size), lowered
// as Student's t says for a variance from few clusters (Korn and Graubard 1998).
// That is no more than there are results, and no fewer than there are clusters.
func Proportion(clusters []Cluster) (p float64, interval [2]float64) {
	var total Cluster
	for _, c := range clusters {
		total = Cluster{total.weight + c.weight, total.correct + c.correct, total.squaredWeights + c.squaredWeights}
	}
	p = total.correct / total.weight
	var squaredClusters, squaredResiduals float64
	for _, c := range clusters {
		residual := c.correct - p*c.weight
		squaredClusters += c.weight * c.weight
		squaredResiduals += residual * residual
	}
	spread := squaredClusters // as if each cluster's results always agreed
	if m := float64(len(clusters)); m > 1 && p > 0 && p < 1 {
		t := student(m - 1)
		spread = min(squaredClusters, max(total.squaredWeights, t*t/(z*z)*m/(m-1)*squaredResiduals/(p*(1-p))))
	}
	return p, Wilson(p, total.weight*total.weight/spread)
}

// Wilson returns the 95% Wilson score interval of a proportion p in n trials. Unlike the
// normal interval, it keeps its coverage for few questions and near 0 or 1.
func Wilson(p, n float64) [2]float64 {
	centre := (p*n + z*z/2) / (n + z*z)
	radius := z / (n + z*z) * math.Sqrt(n*p*(1-p)+z*z/4)
	// The bounds keep rounding from putting the estimate outside its own interval.
	return [2]float64{max(0, min(p, centre-radius)), min(1, max(p, centre+radius))}
}
