package testenv

import (
	"bytes"
	"compress/gzip"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

// Encodings returns, by name, the forms of a text file that every reader accepts.
func Encodings(text []byte) map[string][]byte {
	return map[string][]byte{
		"plain":    text,
		"BOM":      slices.Concat([]byte("\uFEFF"), text),
		"CRLF":     bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n")),
		"UTF-16LE": Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(text)),
		"UTF-16BE": Must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes(text)),
		"gzip":     Gzip(text),
	}
}

// Gzip compresses data.
func Gzip(data []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	Must(w.Write(data))
	Must(0, w.Close())
	return out.Bytes()
}

// Damaged draws a file with a short stretch cut out or replaced.
func Damaged(data []byte) *rapid.Generator[[]byte] {
	return rapid.Custom(func(t *rapid.T) []byte {
		// Scaling spreads the places, where rapid would favour the start.
		from := int(rapid.Uint32().Draw(t, "place") * 2654435761 % uint32(len(data)))
		to := min(from+rapid.IntRange(0, 12).Draw(t, "length"), len(data))
		patch := rapid.SampledFrom([]string{"", "null", "-1", "1e999", "[]", "{}", `""`, `"`, ",", ":", "\n", " ", "\x00", "\xff"}).Draw(t, "patch")
		return slices.Concat(data[:from], []byte(patch), data[to:])
	})
}
