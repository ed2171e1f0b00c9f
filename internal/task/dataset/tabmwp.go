package dataset

type tabmwpProblem struct {
	Title    string   `json:"table_title"`
	Table    string   `json:"table"`
	Question string   `json:"question"`
	Choices  []string `json:"choices"`
	Unit     string   `json:"unit"`
	Answer   string   `json:"answer"`
}

// readTabMWP keeps the file's order, which a map of the ids would lose.
func readTabMWP(f *file) ([]Question, error) {
	decoder, err := f.object()
	if err != nil {
		return nil, err
	}
	var questions []Question
	for decoder.More() {
		id := key(decoder)
		q, err := next[tabmwpProblem](f, decoder, len(questions)+1)
		if err != nil {
			return nil, err
		}
		q.ID = id
		questions = append(questions, q)
	}
	return questions, nil
}

func (p tabmwpProblem) question() (Question, error) {
	text := "Table:"
	if p.Title != "" {
		text += " " + p.Title
	}
	text += "\n" + p.Table + "\n" + p.Question // not trimmed: a table may start with an empty field
	if p.Unit != "" {
		text += " (Unit: " + p.Unit + ")"
	}
	return Question{Text: text, Options: p.Choices, Gold: p.Answer}, need("table", p.Table, "question", p.Question, "answer", p.Answer)
}
