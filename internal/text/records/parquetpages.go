package records

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
)

// A budget is the bytes that a file may still unpack to.
type budget int64

var errOverBudget = errors.New("over budget")

func (b *budget) spend(bytes int64) error {
	if *b -= budget(bytes); *b < 0 {
		return errOverBudget
	}
	return nil
}

// WriteValues spends on each value, since a dictionary can repeat a long text at no cost to the file.
func (b *budget) WriteValues(values []parquet.Value) (int, error) {
	var size int64
	for _, v := range values {
		size += int64(cellBytes + textBytes(v))
	}
	return len(values), b.spend(size)
}

func textBytes(v parquet.Value) int {
	if kind := v.Kind(); kind == parquet.ByteArray || kind == parquet.FixedLenByteArray {
		return len(v.ByteArray())
	}
	return 0
}

// unpack fills in a column's rows. It measures them first, so that too much is refused before any is kept.
func (p *parquetFile) unpack(c *parquetColumn) (err error) {
	if c.MaxRepetitionLevel() > 1 {
		return unreadable("holds lists of lists")
	}
	pageBudget := p.budget // pages are dropped once they are read, so only their values count for good
	chunks := make([]chunk, len(p.RowGroups()))
	for i := range chunks {
		if chunks[i], err = p.chunk(c, i, &pageBudget); err != nil {
			return err
		}
	}
	for _, chunk := range chunks {
		if err := chunk.copyTo(&p.budget); err != nil {
			return err
		}
	}

	rows := rowBuilder{column: c, budget: &p.budget}
	for i, group := range p.RowGroups() {
		before := len(rows.done)
		if err := chunks[i].copyTo(&rows); err != nil {
			return err
		}
		rows.endRow()
		// A value that is lost would pair every later question with another's answer.
		if count := len(rows.done) - before; int64(count) != group.NumRows() {
			return fmt.Errorf("a group of %d rows has %d", group.NumRows(), count)
		}
	}
	if int64(len(rows.done)) != p.NumRows() {
		return fmt.Errorf("it has %d rows, and the file %d", len(rows.done), p.NumRows())
	}
	c.rows = rows.done
	return nil
}

// A chunk is a column's pages in one group of rows.
type chunk struct {
	*parquet.FileColumnChunk
	start int64 // in the file
	pages []byte
}

// ReadAt serves the pages in place of the file's.
func (c chunk) ReadAt(buffer []byte, offset int64) (int, error) {
	return bytes.NewReader(c.pages).ReadAt(buffer, offset-c.start)
}

func (c chunk) copyTo(to parquet.ValueWriter) error {
	pages := c.PagesFrom(c)
	defer pages.Close()
	for {
		page, err := pages.ReadPage()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		_, err = parquet.CopyValues(to, page.Values())
		parquet.Release(page)
		if err != nil {
			return err
		}
	}
}

// chunk spends what the pages' headers claim, since the library allocates that unquestioned.
// It leaves out data pages with no values, which pyarrow may write and on which the library panics.
func (p *parquetFile) chunk(column *parquetColumn, group int, within *budget) (c chunk, _ error) {
	stated := p.Metadata().RowGroups[group].Columns[column.Index()].MetaData
	c.FileColumnChunk = p.RowGroups()[group].ColumnChunks()[column.Index()].(*parquet.FileColumnChunk)
	c.start = cmp.Or(stated.DictionaryPageOffset, stated.DataPageOffset)
	if c.start < 0 || stated.TotalCompressedSize < 0 || stated.TotalCompressedSize > int64(len(p.data))-c.start {
		return c, errors.New("its pages are outside the file")
	}
	for rest := p.data[c.start:][:stated.TotalCompressedSize]; len(rest) > 0; {
		var page format.PageHeader
		body, err := decodeThrift(rest, &page)
		if err != nil {
			return c, err
		}
		v1, v2 := page.DataPageHeader.V, page.DataPageHeaderV2.V
		if page.CompressedPageSize < 0 || int(page.CompressedPageSize) > len(body) || page.UncompressedPageSize < 0 {
			return c, errors.New("a page has an impossible size")
		}
		if v1.Encoding == format.DeltaByteArray || v2.Encoding == format.DeltaByteArray { // no header bounds what it unpacks to
			return c, unreadable("has the encoding DELTA_BYTE_ARRAY, which stepbeam does not read; save the file again with pyarrow's defaults")
		}
		size := len(rest) - len(body) + int(page.CompressedPageSize)
		values := max(0, v1.NumValues, v2.NumValues, page.DictionaryPageHeader.V.NumValues)
		if err := within.spend(max(int64(size), int64(page.UncompressedPageSize)) + cellBytes*int64(values)); err != nil {
			return c, err
		}
		if values > 0 || page.Type == format.DictionaryPage {
			c.pages = append(c.pages, rest[:size]...)
		}
		rest = rest[size:]
	}
	return c, nil
}
