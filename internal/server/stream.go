package server

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/stepbeam/stepbeam/internal/badinput/recovered"
)

// A stream sends each choice's text as it becomes sure. The searches only leave it their
// latest word, so a slow client holds up no batch, and nothing piles up for it.
type stream struct {
	*exchange
	job   *job
	chunk response // what all chunks have in common
	sent  []reply

	mutex   sync.Mutex
	sure    []reply
	changed chan struct{} // holds a value if sure may be ahead of sent
}

func (s *Server) stream(ctx context.Context, x *exchange, j *job) error {
	st := &stream{
		exchange: x, job: j, chunk: newResponse(j.request, s.options.Model),
		sent: make([]reply, j.choices()), sure: make([]reply, j.choices()), changed: make(chan struct{}, 1),
	}
	j.sure = st.note
	if err := st.begin(); err != nil {
		return err
	}

	var outcomes []outcome
	var spent usage
	var failure error
	ctx, cancel := context.WithCancel(ctx)
	solved := make(chan struct{})
	go func() {
		defer close(solved)
		failure = recovered.Call(func() (err error) {
			outcomes, spent, err = s.solve(ctx, j)
			return err
		})
	}()
	err := st.relay(solved)
	cancel()
	<-solved
	if err := cmp.Or(err, failure); err != nil {
		return err
	}
	return st.end(outcomes, spent)
}

func (st *stream) note(choice int, start reply) {
	st.mutex.Lock()
	defer st.mutex.Unlock()
	st.sure[choice] = start
	select {
	case st.changed <- struct{}{}:
	default:
	}
}

// begin sends the header at once, and in a chat each choice's role.
func (st *stream) begin() error {
	if st.job.api == textAPI {
		return st.keepAlive()
	}
	for i := range st.sent {
		if err := st.put(st.job.choiceOf(i, "assistant", reply{})); err != nil {
			return err
		}
	}
	return nil
}

// relay passes on what is sure until the searches are over.
func (st *stream) relay(solved <-chan struct{}) (err error) {
	for pulse := time.Tick(st.patience.silence); err == nil; {
		select {
		case <-solved:
			return nil
		case <-pulse:
			err = st.keepAlive()
		case <-st.changed:
			st.mutex.Lock()
			sure := slices.Clone(st.sure)
			st.mutex.Unlock()
			for i := 0; i < len(sure) && err == nil; i++ {
				err = st.extend(i, sure[i])
			}
		}
	}
	return err
}

func (st *stream) end(outcomes []outcome, spent usage) error {
	for i, o := range outcomes {
		if err := st.extend(i, o.reply); err != nil {
			return err
		}
		if err := st.put(st.job.choiceOf(i, "", reply{}).endedBy(o, st.job.request)); err != nil {
			return err
		}
	}
	if st.job.IncludeUsage {
		last := st.chunk
		last.Usage = &spent
		if err := st.event(last); err != nil {
			return err
		}
	}
	return st.line("data: [DONE]")
}

// extend sends what a choice's reply has beyond the part that was sent.
func (st *stream) extend(choice int, r reply) error {
	sent := &st.sent[choice]
	news := reply{r.thought[min(len(sent.thought), len(r.thought)):], r.content[min(len(sent.content), len(r.content)):]}
	if news == (reply{}) {
		return nil
	}
	*sent = reply{sent.thought + news.thought, sent.content + news.content}
	return st.put(st.job.choiceOf(choice, "", news))
}

func (st *stream) put(c choice) error {
	chunk := st.chunk
	chunk.Choices = []choice{c}
	return st.event(chunk)
}

// keepAlive sends a comment, which clients skip.
func (st *stream) keepAlive() error { return st.line(": searching") }
