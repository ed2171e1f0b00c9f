package records

import (
	"errors"

	"github.com/parquet-go/parquet-go/encoding/thrift"
)

// maxOpenStructs is above the most row groups and columns that a footer can list together.
const maxOpenStructs = 100_000

var errNotParquetThrift = errors.New("it is nested as no Parquet file is")

// decodeThrift reads one of the format's structures from the start of data, and returns what follows it.
func decodeThrift(data []byte, v any) (rest []byte, _ error) {
	reader := &shallowReader{thriftReader: new(thrift.CompactProtocol).NewReaderFromBytes(data)}
	if err := thrift.NewDecoder(reader).Decode(v); err != nil {
		for errors.Unwrap(err) != nil { // the rest is a path of field numbers
			err = errors.Unwrap(err)
		}
		return nil, err
	}
	return data[reader.BytesRead():], nil
}

// thriftReader can be embedded, where the field Reader would hide the method.
type thriftReader = thrift.Reader

// A shallowReader bounds the decoder's recursion, which could otherwise overflow the stack and end the process.
// Parquet nests only structs and lists of them.
type shallowReader struct {
	thriftReader
	open int // structs that were announced and have not ended, and so at least the depth
}

func (r *shallowReader) announce(of thrift.Type, count int) error {
	if of == thrift.STRUCT {
		r.open += count
	}
	if r.open > maxOpenStructs || of == thrift.MAP || of == thrift.SET {
		return errNotParquetThrift
	}
	return nil
}

func (r *shallowReader) ReadField() (thrift.Field, error) {
	field, err := r.thriftReader.ReadField()
	if err != nil {
		return field, err
	}
	if field.Type == thrift.STOP {
		r.open--
	}
	return field, r.announce(field.Type, 1)
}

func (r *shallowReader) ReadList() (thrift.List, error) {
	list, err := r.thriftReader.ReadList()
	switch {
	case err != nil:
		return list, err
	case list.Type == thrift.LIST:
		return list, errNotParquetThrift
	}
	return list, r.announce(list.Type, int(list.Size))
}
