package records

import (
	"errors"
	"fmt"

	"github.com/parquet-go/parquet-go"
)

var errOverBudget = errors.New("over budget")

// unpack fills in a column's fields.
func (p *parquetFile) unpack(c *parquetColumn) error {
	if c.MaxRepetitionLevel() > 1 {
		return unreadable("holds lists of lists")
	}
	fields := fieldBuilder{column: c, budget: &p.budget}
	for i, group := range p.RowGroups() {
		before := len(fields.done)
		if err := p.copyValues(&fields, c.Index(), i); err != nil {
			return err
		}
		fields.end()
		// A value that is lost would pair every later question with another's answer.
		if count := len(fields.done) - before; int64(count) != group.NumRows() {
			return fmt.Errorf("a group of %d rows has %d", group.NumRows(), count)
		}
	}
	if int64(len(fields.done)) != p.NumRows() {
		return fmt.Errorf("it has %d rows, and the file %d", len(fields.done), p.NumRows())
	}
	c.fields = fields.done
	return nil
}

// A fieldBuilder turns a column's values into the JSON of each record's field.
type fieldBuilder struct {
	column *parquetColumn
	budget *int
	done   []string

	field []byte // the one being built, without its closing bracket
}

// WriteValues spends on each value, since a dictionary can repeat a long text at no cost to the file.
func (b *fieldBuilder) WriteValues(values []parquet.Value) (_ int, err error) {
	for _, v := range values {
		startsRecord := v.RepetitionLevel() == 0
		if startsRecord {
			b.end()
		}
		before := len(b.field)
		switch {
		case !startsRecord && (before == 0 || b.field[0] != '['):
			return 0, errors.New("a value belongs to no row")
		case !startsRecord:
			b.field = append(b.field, ',')
		case b.column.itemLevel > 0 && v.DefinitionLevel() >= b.column.itemLevel:
			b.field = append(b.field, '[')
		}
		if b.field, err = appendJSON(b.field, v, annotation(b.column.Column)); err != nil {
			return 0, err
		}
		if *b.budget -= fieldBytes + len(b.field) - before; *b.budget < 0 {
			return 0, errOverBudget
		}
	}
	return len(values), nil
}

func (b *fieldBuilder) end() {
	if len(b.field) == 0 {
		return
	}
	if b.field[0] == '[' {
		b.field = append(b.field, ']')
	}
	b.done, b.field = append(b.done, string(b.field)), b.field[:0]
}
