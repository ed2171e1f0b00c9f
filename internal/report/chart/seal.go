package chart

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"path/filepath"
	"slices"
)

const pngEnd = 12 // the bytes of the chunk that must come last

// Seal adds a comment to an image, by which [IsSealed] knows the file of that name until it is renamed or edited.
func Seal(name string, image []byte) []byte {
	at := len(image) - afterSeal(name)
	return slices.Concat(image[:at], seal(name, image), image[at:])
}

// IsSealed reports whether a file is as [Seal] made it.
func IsSealed(name string, file []byte) bool {
	end := len(file) - afterSeal(name)
	start := end - len(seal(name, nil))
	return start >= 0 && bytes.Equal(file[start:end], seal(name, slices.Concat(file[:start], file[end:])))
}

func afterSeal(name string) int {
	if filepath.Ext(name) == "."+string(PNG) {
		return pngEnd
	}
	return 0
}

func seal(name string, image []byte) []byte {
	comment := fmt.Sprintf("stepbeam plot %x", sha256.Sum256(append([]byte(name), image...)))
	switch filepath.Ext(name) {
	case "." + string(SVG):
		return []byte("<!-- " + comment + " -->\n")
	case "." + string(PDF):
		return []byte("% " + comment + "\n")
	}
	chunk := []byte("tEXtComment\x00" + comment)
	length := binary.BigEndian.AppendUint32(nil, uint32(len(chunk)-len("tEXt")))
	return binary.BigEndian.AppendUint32(append(length, chunk...), crc32.ChecksumIEEE(chunk))
}
