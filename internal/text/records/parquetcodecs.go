package records

import (
	"bytes"
	"errors"
	"io"
	"sync"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/snappy"
	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress"
	"github.com/pierrec/lz4/v4"
)

// A boundedCodec unpacks a page into the room that its header claims. The library's own make more as they need it, without limit.
type boundedCodec struct {
	compress.Codec
	unpack func(room, packed []byte) ([]byte, error)
}

func (c boundedCodec) Decode(room, packed []byte) ([]byte, error) {
	return c.unpack(room[:len(room):len(room)], packed)
}

var errLargerThanClaimed = errors.New("a page is larger than its header says")

var zstdDecoder = sync.OnceValue(func() *zstd.Decoder {
	decoder, _ := zstd.NewReader(nil, zstd.WithDecodeAllCapLimit(true), zstd.WithDecoderConcurrency(1)) // only a bad option fails
	return decoder
})

var boundedCodecs = []compress.Codec{
	boundedCodec{&parquet.Snappy, func(room, packed []byte) ([]byte, error) {
		if size, err := snappy.DecodedLen(packed); err == nil && size > len(room) {
			return nil, errLargerThanClaimed
		}
		return snappy.Decode(room, packed)
	}},
	boundedCodec{&parquet.Zstd, func(room, packed []byte) ([]byte, error) { return zstdDecoder().DecodeAll(packed, room[:0]) }},
	boundedCodec{&parquet.Lz4Raw, func(room, packed []byte) ([]byte, error) {
		size, err := lz4.UncompressBlock(packed, room)
		return room[:size], err
	}},
	boundedCodec{&parquet.Brotli, func(room, packed []byte) ([]byte, error) {
		return readWithin(room, brotli.NewReader(bytes.NewReader(packed)))
	}},
	boundedCodec{&parquet.Gzip, func(room, packed []byte) ([]byte, error) {
		stream, err := gzip.NewReader(bytes.NewReader(packed))
		if err != nil {
			return nil, err
		}
		return readWithin(room, stream)
	}},
}

func readWithin(room []byte, stream io.Reader) ([]byte, error) {
	page := bytes.NewBuffer(nil)
	page.Grow(len(room) + bytes.MinRead)
	if _, err := page.ReadFrom(io.LimitReader(stream, int64(len(room))+1)); err != nil {
		return nil, err
	} else if page.Len() > len(room) {
		return nil, errLargerThanClaimed
	}
	return room[:copy(room, page.Bytes())], nil
}
