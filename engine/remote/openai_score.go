package remote

import (
	"errors"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/engine"
)

var errNoEcho = fmt.Errorf("it does not score the label as the end of a prompt: %w", errors.ErrUnsupported)

func (o *openAI) score(t *task, request engine.ScoreRequest) ([]float64, error) {
	c, err := o.read(t, request.Prompt)
	if err != nil {
		return nil, err
	}
	draws := c.draws()
	if len(draws) == 0 {
		return nil, errNoProbabilities
	}
	t.alone = c.Usage.Prompt
	if len(request.Labels) == 0 {
		return nil, nil
	}
	spaceless, err := o.dropsSpaces(t, c)
	switch {
	case err != nil:
		return nil, err
	case spaceless:
		return o.scoreByEcho(t, request)
	}
	return o.scoreByList(t, request, draws[0].Top)
}

// scoreByList echoes as few labels as it can, since each echo computes the whole prompt again.
func (o *openAI) scoreByList(t *task, request engine.ScoreRequest, top []candidate) ([]float64, error) {
	logProbs := make([]float64, len(request.Labels))
	var unscored []int
	for i, label := range request.Labels {
		var listed bool
		if logProbs[i], listed = spelled(top, label); listed {
			continue
		}
		logProbs[i] = math.Inf(-1)
		if twin := summedWith(request, label); twin >= 0 {
			if _, listed := spelled(top, request.Labels[twin]); listed {
				continue
			}
		}
		switch logProb, err := o.echoLabel(t, request.Prompt, label, false); {
		case errors.Is(err, errNoEcho):
			unscored = append(unscored, i)
		case err != nil:
			return nil, err
		default:
			logProbs[i] = logProb
		}
	}
	for _, i := range unscored { // one spelling may merge into the prompt where the other does not
		if twin := summedWith(request, request.Labels[i]); twin < 0 || slices.Contains(unscored, twin) {
			return nil, fmt.Errorf("the label %q is not among the %d tokens that the server lists, and %w", request.Labels[i], len(top), errNoEcho)
		}
	}
	return logProbs, nil
}

// summedWith returns the index of the label's other spelling if the caller adds the two up, or else -1.
func summedWith(request engine.ScoreRequest, label string) int {
	if !request.SumsSpellings {
		return -1
	}
	return slices.IndexFunc(request.Labels, func(other string) bool { return other == " "+label || label == " "+other })
}

func (o *openAI) scoreByEcho(t *task, request engine.ScoreRequest) (logProbs []float64, err error) {
	logProbs = make([]float64, len(request.Labels))
	for i, label := range request.Labels {
		if logProbs[i], err = o.echoLabel(t, request.Prompt, label, true); errors.Is(err, errNoEcho) {
			return nil, fmt.Errorf("the server lists the label %q and its spelling with a space alike, and %w", label, err)
		} else if err != nil {
			return nil, err
		}
	}
	return logProbs, nil
}

// echoLabel has the server score a label as the end of the task's prompt.
func (o *openAI) echoLabel(t *task, prompt engine.Prompt, label string, spaceless bool) (float64, error) {
	if err := o.refuseControls(t, prompt.Append(label)); err != nil {
		return 0, err
	}
	draws, err := o.echo(t, prompt.String()+label)
	if err != nil {
		return 0, err
	}
	own := t.usage.Prompt
	if own < 1 || len(draws) <= own {
		return 0, errNoEcho
	}
	names, logProb := joined(draws[own:])
	if spaceless {
		names, label = strings.ReplaceAll(names, " ", ""), strings.ReplaceAll(label, " ", "")
	}
	if names != label { // it merged into the prompt's last token
		return 0, errNoEcho
	}
	return logProb, nil
}

// echo returns the tokens of a text, each with its log-probability.
func (o *openAI) echo(t *task, text string) ([]draw, error) {
	c, err := o.probe(t, text, object{"echo": true})
	if err != nil && (isTooLong(err) || !hasStatus(err, http.StatusBadRequest)) {
		return nil, err
	}
	draws := c.draws()
	if c.Usage.Prompt < 1 || len(draws) < c.Usage.Prompt {
		return nil, errNoEcho
	}
	return draws[:c.Usage.Prompt], nil
}

func joined(draws []draw) (names string, logProb float64) {
	var text []byte
	for _, d := range draws {
		text, logProb = append(text, d.Text...), logProb+d.LogProb
	}
	return string(text), logProb
}
