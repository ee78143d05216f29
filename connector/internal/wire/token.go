package wire

import "bytes"

// NextToken returns the string, with its quotes, the number or the word that some JSON starts with,
// or else its first byte.
func NextToken(data []byte) []byte {
	end := 1
	switch {
	case data[0] == '"':
		for end < len(data) && data[end] != '"' {
			if data[end] == '\\' {
				end++
			}
			end++
		}
		end++
	case isInWord(data[0]):
		for end < len(data) && isInWord(data[end]) {
			end++
		}
	}
	return data[:min(end, len(data))]
}

func isInWord(b byte) bool {
	return '0' <= b && b <= '9' || 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || b == '-' || b == '+' || b == '.'
}

// FromPython turns the NaN, Infinity and -Infinity that Python writes, and JSON lacks, into null.
func FromPython(data []byte) []byte {
	if !bytes.Contains(data, []byte("NaN")) && !bytes.Contains(data, []byte("Infinity")) {
		return data
	}
	out := make([]byte, 0, len(data))
	for len(data) > 0 {
		token := NextToken(data)
		data = data[len(token):]
		switch string(token) {
		case "NaN", "Infinity", "-Infinity":
			out = append(out, "null"...)
		default:
			out = append(out, token...)
		}
	}
	return out
}
