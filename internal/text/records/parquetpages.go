package records

import (
	"bytes"
	"cmp"
	"errors"
	"io"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// copyValues passes on a column's values in one row group.
func (p *parquetFile) copyValues(to parquet.ValueWriter, column, group int) error {
	chunk := p.Metadata().RowGroups[group].Columns[column].MetaData
	if chunk.TotalUncompressedSize > MaxBytes { // refused before it takes the memory
		return errOverBudget
	}
	kept, err := withoutEmptyPages(p.data, chunk)
	if err != nil {
		return err
	}
	pages := p.RowGroups()[group].ColumnChunks()[column].(*parquet.FileColumnChunk).PagesFrom(kept)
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

// keptPages are read in place of those that the file has from start on.
type keptPages struct {
	start int64
	data  []byte
}

func (k keptPages) ReadAt(buffer []byte, offset int64) (int, error) {
	return bytes.NewReader(k.data).ReadAt(buffer, offset-k.start)
}

// withoutEmptyPages leaves out data pages with no values, which pyarrow may write and on which the library panics.
func withoutEmptyPages(file []byte, chunk format.ColumnMetaData) (keptPages, error) {
	kept := keptPages{start: cmp.Or(chunk.DictionaryPageOffset, chunk.DataPageOffset)}
	if kept.start < 0 || chunk.TotalCompressedSize < 0 || chunk.TotalCompressedSize > int64(len(file))-kept.start {
		return kept, errors.New("its pages are outside the file")
	}
	for rest := file[kept.start:][:chunk.TotalCompressedSize]; len(rest) > 0; {
		var page format.PageHeader
		size, err := decodeThrift(rest, &page)
		if err != nil {
			return kept, err
		}
		if size += int(page.CompressedPageSize); page.CompressedPageSize < 0 || size > len(rest) {
			return kept, errors.New("a page has an impossible size")
		}
		if page.Type == format.DictionaryPage || page.DataPageHeader.V.NumValues > 0 || page.DataPageHeaderV2.V.NumValues > 0 {
			kept.data = append(kept.data, rest[:size]...)
		}
		rest = rest[size:]
	}
	return kept, nil
}

// decodeThrift reads one of the format's structures from the start of data, and returns its size.
func decodeThrift(data []byte, v any) (int, error) {
	reader := new(thrift.CompactProtocol).NewReaderFromBytes(data)
	err := thrift.NewDecoder(reader).Decode(v)
	for errors.Unwrap(err) != nil { // the rest is a path of field numbers
		err = errors.Unwrap(err)
	}
	return reader.BytesRead(), err
}
