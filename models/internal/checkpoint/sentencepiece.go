package checkpoint

import (
	"math"
	"path/filepath"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// Field numbers of SentencePiece's sentencepiece_model.proto, by message.
const (
	modelPiece, modelTrainer, modelNormalizer = 1, 2, 3

	pieceText, pieceScore, pieceKind = 1, 2, 3

	trainerAlgorithm, trainerSpaceAsSuffix = 3, 24

	normalizerCharMap, normalizerSpacePrefix, normalizerCollapseSpaces = 2, 3, 4
)

const algorithmUnigram, algorithmBPE = 1, 2

// ReadSentencePiece reads a tokenizer.model that has no checkpoint around it.
func ReadSentencePiece(path string, config Config) (Vocab, error) {
	data, err := readFile(filepath.Split(path))
	if err != nil {
		return Vocab{}, err
	}
	v := newVocab(config)
	if err := v.loadSentencePiece(data); err != nil {
		return Vocab{}, err
	}
	if err := v.finishTokens(); err != nil {
		return Vocab{}, err
	}
	err = v.apply(tokenizerConfig{}, config)
	return v, err
}

// loadSentencePiece reads a tokenizer.model. llama.cpp implements only what
// Llama-2 uses of SentencePiece: BPE over unnormalised text, falling back to bytes.
func (v *Vocab) loadSentencePiece(data []byte) error {
	v.Model, v.PreTokenizer, v.AddBOS = "llama", "default", true
	v.Scores = make([]float32, len(v.Tokens))
	malformed := badinput.Errorf("%s is truncated, or is not a SentencePiece model", sentencePieceFile)

	var trainer, normalizer message
	var pieces, bytePieces int
	for len(data) > 0 {
		number, value, rest, ok := nextField(data)
		if !ok {
			return malformed
		}
		data = rest
		fields, ok := parseMessage(value.bytes)
		switch {
		case !ok:
			return malformed
		case number == modelTrainer:
			trainer = fields
		case number == modelNormalizer:
			normalizer = fields
		case number == modelPiece:
			kind := fields.integer(pieceKind, normalToken)
			if kind < normalToken || kind > byteToken {
				return malformed
			}
			if err := v.set(pieces, string(fields[pieceText].bytes), int32(kind)); err != nil {
				return err
			}
			v.Scores[pieces] = math.Float32frombits(uint32(fields.integer(pieceScore, 0)))
			pieces++
			if kind == byteToken {
				bytePieces++
			}
		}
	}

	switch {
	case pieces == 0 || trainer == nil || normalizer == nil:
		return malformed
	case trainer.integer(trainerAlgorithm, algorithmUnigram) != algorithmBPE || bytePieces != 256:
		return Unsupported("a SentencePiece model that is not BPE with byte fallback")
	case len(normalizer[normalizerCharMap].bytes) > 0,
		normalizer.integer(normalizerCollapseSpaces, 1) != 0,
		trainer.integer(trainerSpaceAsSuffix, 0) != 0:
		return Unsupported("a SentencePiece model that normalises its text")
	}
	v.AddSpacePrefix = normalizer.integer(normalizerSpacePrefix, 1) != 0
	return nil
}

// message is a protobuf message, with the last value of each field.
type message map[protowire.Number]field

type field struct {
	integer uint64
	bytes   []byte
}

func (m message) integer(number protowire.Number, fallback uint64) uint64 {
	if value, ok := m[number]; ok {
		return value.integer
	}
	return fallback
}

func parseMessage(data []byte) (message, bool) {
	m := message{}
	for len(data) > 0 {
		number, value, rest, ok := nextField(data)
		if !ok {
			return nil, false
		}
		m[number], data = value, rest
	}
	return m, true
}

func nextField(data []byte) (number protowire.Number, value field, rest []byte, ok bool) {
	number, wireType, length := protowire.ConsumeField(data)
	if length < 0 {
		return 0, field{}, nil, false
	}
	// ConsumeField has checked the whole field, so nothing below can fail.
	_, _, tagLength := protowire.ConsumeTag(data)
	switch encoded := data[tagLength:]; wireType {
	case protowire.VarintType:
		value.integer, _ = protowire.ConsumeVarint(encoded)
	case protowire.Fixed32Type:
		bits, _ := protowire.ConsumeFixed32(encoded)
		value.integer = uint64(bits)
	case protowire.BytesType:
		value.bytes, _ = protowire.ConsumeBytes(encoded)
	}
	return number, value, data[length:], true
}
