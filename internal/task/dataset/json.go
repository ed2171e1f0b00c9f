package dataset

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/text/records"
)

// readRecords reads JSON Lines, or a JSON array, of records of the type R.
func readRecords[R record](f *file) ([]Question, error) {
	var questions []Question
	for scanned, err := range records.Scan(f.name, f.data, "question") {
		if err != nil {
			return nil, err
		}
		var r R
		if err := scanned.Decode(&r); err != nil {
			return nil, err
		}
		q, err := r.question()
		if err != nil {
			return nil, scanned.Errorf("%w", err)
		}
		q.Number, q.Line = scanned.Number, scanned.Line
		questions = append(questions, q)
	}
	return questions, nil
}

// object returns a decoder that is inside the file's one JSON object, whose syntax is known to be right.
func (f *file) object() (*json.Decoder, error) {
	text, err := records.Decode(f.name, f.data)
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(text, &struct{}{})
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(text[:syntax.Offset], []byte("\n"))
		return nil, f.errorf(Question{Line: line}, "this is not one JSON object: %w", err)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	if first, _ := decoder.Token(); first != json.Delim('{') {
		return nil, badinput.Errorf("%s is not a JSON object", f.name)
	}
	return decoder, nil
}

// next reads the decoder's next value as the file's record of that number.
func next[R record](f *file, decoder *json.Decoder, number int) (q Question, err error) {
	var r R
	err = decoder.Decode(&r)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("the field %q cannot be a JSON %s", wrong.Field, wrong.Value)
		if wrong.Field == "" {
			err = fmt.Errorf("this is a JSON %s, not an object", wrong.Value)
		}
	}
	if err == nil {
		q, err = r.question()
	}
	q.Number = number
	if err != nil {
		return Question{}, f.errorf(q, "%w", err)
	}
	return q, nil
}

// key reads the name of the next member of an [file.object].
func key(decoder *json.Decoder) string {
	token, _ := decoder.Token()
	name, _ := token.(string)
	return name
}
