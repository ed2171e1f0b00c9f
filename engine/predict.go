package engine

import (
	"cmp"

	"golang.org/x/sync/errgroup"

	"github.com/stepbeam/stepbeam/internal/badinput/recovered"
)

// predict does the work that visits the whole vocabulary, on as many threads as decoding had. Jobs on one row share it.
// Its error is a panic on one of them.
func (s *scheduler) predict(waiting []waiter) ([]*prediction, error) {
	predictions, jobs := make([]*prediction, s.BatchRows), map[int][]*job{}
	for _, w := range waiting {
		jobs[w.row] = append(jobs[w.row], w.job)
	}
	work := make(chan func(), len(jobs))
	for row := range jobs {
		logits := s.Context.Logits(row)
		work <- func() {
			predictions[row] = newPrediction(logits, s.LogSum)
			predictions[row].row = row
			for _, j := range jobs[row] {
				if j.shape != nil && predictions[row].valid() {
					predictions[row].shape(*j.shape, s.Vocabulary)
				}
			}
		}
	}
	close(work)
	drain := func() error {
		return recovered.Call(func() error {
			for do := range work {
				do()
			}
			return nil
		})
	}
	var helpers errgroup.Group
	for range min(s.Threads, len(jobs)) - 1 {
		helpers.Go(drain)
	}
	err := drain()
	return predictions, cmp.Or(helpers.Wait(), err)
}
