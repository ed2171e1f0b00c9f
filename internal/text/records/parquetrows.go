package records

import (
	"errors"

	"github.com/parquet-go/parquet-go"
)

// A rowBuilder turns a column's values into the JSON of each row.
type rowBuilder struct {
	column *parquetColumn
	budget *budget
	done   []string

	row []byte // the one being built, without its closing bracket
}

func (b *rowBuilder) WriteValues(values []parquet.Value) (_ int, err error) {
	for _, v := range values {
		startsRow := v.RepetitionLevel() == 0
		if startsRow {
			b.endRow()
		}
		before := len(b.row)
		switch {
		case !startsRow && (before == 0 || b.row[0] != '['):
			return 0, errors.New("a value belongs to no row")
		case !startsRow:
			b.row = append(b.row, ',')
		case b.column.itemLevel > 0 && v.DefinitionLevel() >= b.column.itemLevel:
			b.row = append(b.row, '[')
		}
		if b.row, err = appendJSON(b.row, v, annotation(b.column.Column)); err != nil {
			return 0, err
		}
		if err := b.budget.spend(int64(max(0, len(b.row)-before-textBytes(v)))); err != nil { // what JSON adds
			return 0, err
		}
	}
	return len(values), nil
}

func (b *rowBuilder) endRow() {
	if len(b.row) == 0 {
		return
	}
	if b.row[0] == '[' {
		b.row = append(b.row, ']')
	}
	b.done, b.row = append(b.done, string(b.row)), b.row[:0]
}
