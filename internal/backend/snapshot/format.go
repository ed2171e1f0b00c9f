package snapshot

import (
	"encoding/binary"
	"errors"
	"io"

	"github.com/klauspost/compress/zstd"
)

// A file is one zstd frame of a header and a state, under the frame's checksum.
const (
	format = "stepbeam kv v01\n"
	window = 1 << 20
)

type header struct {
	Format [len(format)]byte
	Key    key
	Size   int64 // of the state
}

func newHeader(k key, size int64) header {
	return header{[len(format)]byte([]byte(format)), k, size}
}

func encode(w io.Writer, k key, state []byte) error {
	// Cells are close to noise, so entropy coding would gain little and slow every restore.
	frame, err := zstd.NewWriter(w, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithNoEntropyCompression(true),
		zstd.WithEncoderCRC(true), zstd.WithWindowSize(window), zstd.WithEncoderConcurrency(1))
	if err != nil {
		return err
	}
	headerErr := binary.Write(frame, binary.LittleEndian, newHeader(k, int64(len(state))))
	_, stateErr := frame.Write(state)
	return errors.Join(headerErr, stateErr, frame.Close())
}

// decode calls use with a file's state, if it is sound and has the key. The state is valid until use returns.
func decode(r io.Reader, k key, maxBytes int64, use func(state []byte) error) error {
	frame, err := zstd.NewReader(r, zstd.WithDecoderMaxWindow(window), zstd.WithDecoderLowmem(false), zstd.WithDecoderConcurrency(1))
	if err != nil {
		return err
	}
	defer frame.Close()
	var h header
	if err := binary.Read(frame, binary.LittleEndian, &h); err != nil {
		return err
	}
	if h != newHeader(k, h.Size) || h.Size > maxBytes {
		return errors.New("the snapshot is foreign or too large")
	}
	state, free, err := allocate(int(h.Size))
	if err != nil {
		return err
	}
	defer free()
	if _, err := io.ReadFull(frame, state); err != nil {
		return err
	}
	// Only the frame's end vouches for what was read.
	if n, err := frame.Read(make([]byte, 1)); n > 0 || !errors.Is(err, io.EOF) {
		return errors.New("the snapshot is damaged")
	}
	return use(state)
}
