package records

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

const (
	parquetMagic   = "PAR1"
	maxFooterBytes = 32 << 20
	maxSchemaDepth = 100
)

// A parquetFile gives its values as JSON, so that a record reads the same in either format.
// A column is unpacked when a record is first asked for it, and the others cost nothing.
// So its records, unlike others, must not be used concurrently.
type parquetFile struct {
	*parquet.File
	name    string
	data    []byte
	columns []parquetColumn     // in the order of the header
	structs map[string][]string // the columns inside each, by its folded name
	budget  int                 // the bytes that its columns may still unpack to
	err     error               // the first that spoils the whole file
}

// A parquetColumn is a leaf of the schema. Its name leaves out the levels that only wrap a list's
// items, so choices.text is a list of texts both in a struct of lists and in a list of structs.
type parquetColumn struct {
	*parquet.Column
	name      string
	itemLevel int // the definition level from which its list has an item; 0 if it is in no list

	fields []string // nil until it is unpacked
	err    error
}

func isParquet(extension string, data []byte) bool {
	magic := []byte(parquetMagic)
	return extension == ".parquet" || bytes.HasPrefix(data, magic) && (bytes.HasSuffix(data, magic) || bytes.HasPrefix(data[len(magic):], []byte{0x15}))
}

func readParquet(name string, data []byte, emit func(Record) bool) error {
	p := &parquetFile{name: name, data: data, structs: map[string][]string{}, budget: MaxBytes}
	if err := p.open(); err != nil {
		return err
	}
	if p.NumRows() > maxRecords {
		return tooManyRecords(name)
	}
	for _, column := range p.Root().Columns() {
		p.add(column, column.Name(), 0)
	}
	names := make([]string, len(p.columns))
	for i, column := range p.columns {
		names[i] = column.name
	}
	header, err := source{name: name, json: true, parquet: p}.header(1, names)
	for record := 1; err == nil && int64(record) <= p.NumRows(); record++ {
		if !emit(Record{Line: record, header: header}) {
			break
		}
		err = p.err // the caller may have passed over it, in a column that is optional
	}
	return err
}

func (p *parquetFile) open() (err error) {
	magic := []byte(parquetMagic)
	switch {
	case bytes.HasPrefix(p.data, []byte("PARE")):
		return badinput.Errorf("%s: stepbeam does not read encrypted Parquet files", p.name)
	case bytes.HasPrefix(bytes.TrimSpace(p.data), []byte("<")):
		return badinput.Errorf("%s is a web page, not a Parquet file; download the file itself", p.name)
	case !bytes.HasPrefix(p.data, magic):
		return badinput.Errorf("%s is not a Parquet file: it starts with %.20q", p.name, p.data[:min(20, len(p.data))])
	case len(p.data) < 12 || !bytes.HasSuffix(p.data, magic):
		return badinput.Errorf("%s is cut short: a Parquet file ends in %s; download it again", p.name, parquetMagic)
	}
	err = withoutPanic(func() error {
		if err := checkFooter(p.data); err != nil {
			return err
		}
		p.File, err = parquet.OpenFile(bytes.NewReader(p.data), int64(len(p.data)), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
		return err
	})
	if err != nil {
		return badinput.Errorf("%s: the footer of this Parquet file cannot be read: %.200v", p.name, err)
	}
	return nil
}

// checkFooter comes before the library, whose memory grows with the square of the schema's depth.
func checkFooter(data []byte) error {
	end := len(data) - 8
	size := int(binary.LittleEndian.Uint32(data[end:]))
	if size > end {
		return errors.New("it claims to be larger than the file")
	} else if size > maxFooterBytes {
		return fmt.Errorf("it is larger than the limit of %d MiB", maxFooterBytes>>20)
	}
	var footer format.FileMetaData
	if _, err := decodeThrift(data[end-size:end], &footer); err != nil {
		return err
	}
	if len(footer.Schema) > maxColumns+1 { // the first is the root
		return fmt.Errorf("it has more columns than the limit of %d", maxColumns)
	}
	var unseen []int32 // how many children each enclosing group still has
	for _, element := range footer.Schema {
		for len(unseen) > 0 && unseen[len(unseen)-1] <= 0 {
			unseen = unseen[:len(unseen)-1]
		}
		if len(unseen) > maxSchemaDepth {
			return fmt.Errorf("its columns are nested deeper than the limit of %d levels", maxSchemaDepth)
		} else if len(unseen) > 0 {
			unseen[len(unseen)-1]--
		}
		unseen = append(unseen, element.NumChildren.V)
	}
	return nil
}

// withoutPanic is for calls to the library, which panics on some damage. That is the file's fault, and no bug.
func withoutPanic(call func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	return call()
}

// add lists the leaves of a node of the schema.
func (p *parquetFile) add(node *parquet.Column, name string, itemLevel int) {
	if node.Repeated() {
		itemLevel = node.MaxDefinitionLevel()
	}
	children := node.Columns()
	_, isList := annotation(node).(*format.ListType)
	switch {
	case node.Leaf():
		p.columns = append(p.columns, parquetColumn{Column: node, name: name, itemLevel: itemLevel})
	case isList && len(children) == 1:
		p.add(listItem(children[0]), name, children[0].MaxDefinitionLevel())
	default:
		for _, child := range children {
			inner := name + "." + child.Name()
			p.structs[fold(name)] = append(p.structs[fold(name)], inner)
			p.add(child, inner, itemLevel)
		}
	}
}

// listItem returns the item of a list. Older writers repeat the item itself, with no level around it.
func listItem(repeated *parquet.Column) *parquet.Column {
	if inner := repeated.Columns(); len(inner) == 1 && repeated.Name() != "array" && !strings.HasSuffix(repeated.Name(), "_tuple") {
		return inner[0]
	}
	return repeated
}

// value returns the JSON in a column, for a record from 1.
func (p *parquetFile) value(column, record int) (string, error) {
	c := &p.columns[column]
	if c.fields == nil && c.err == nil {
		c.err = p.explain(c, withoutPanic(func() error { return p.unpack(c) }))
	}
	if c.err != nil {
		return "", c.err
	}
	return c.fields[record-1], nil
}

// An unreadable column is sound, but holds something that is not read.
type unreadable string

func (u unreadable) Error() string { return string(u) }

func (p *parquetFile) explain(c *parquetColumn, err error) error {
	switch reason, isSound := errors.AsType[unreadable](err); {
	case err == nil:
		return nil
	case isSound:
		return badinput.Errorf("%s: the column %q %w", p.name, c.name, reason)
	case errors.Is(err, errOverBudget):
		p.err = tooLarge(p.name+", once unpacked,", MaxBytes)
	default:
		p.err = badinput.Errorf("%s is damaged in the column %q: %.200v", p.name, c.name, err)
	}
	return p.err
}
