package corpus

import (
	"bytes"
	"strconv"

	"github.com/dialogkit/dialogkit/internal/file/textio"
)

// A jsonText writes JSON as Python does, in ASCII, either indented by 2 or on one line. It is
// several times as fast as encoding/json, whose indenting would take longer than simulating.
type jsonText struct {
	text    []byte
	depth   int
	oneLine bool
	// readable leaves other scripts unescaped.
	readable bool
	// empty says that the container has no item yet, and keyed that a key awaits its value.
	empty, keyed bool
}

const margin = "\n                                "

func (j *jsonText) newLine() {
	if !j.oneLine {
		j.text = append(j.text, margin[:min(1+2*j.depth, len(margin))]...)
	}
}

func (j *jsonText) startItem() {
	switch {
	case j.keyed, j.depth == 0:
	case j.empty:
		j.newLine()
	case j.oneLine:
		j.text = append(j.text, ", "...)
	default:
		j.text = append(j.text, ',')
		j.newLine()
	}
	j.empty, j.keyed = false, false
}

func (j *jsonText) open(bracket byte) {
	j.startItem()
	j.text, j.depth, j.empty = append(j.text, bracket), j.depth+1, true
}

func (j *jsonText) close(bracket byte) {
	if j.depth--; !j.empty {
		j.newLine()
	}
	j.text, j.empty = append(j.text, bracket), false
}

// field starts a member whose name needs no escapes.
func (j *jsonText) field(name string) *jsonText {
	j.startItem()
	j.text, j.keyed = append(append(append(j.text, '"'), name...), `": `...), true
	return j
}

func (j *jsonText) key(name string) *jsonText {
	j.string(name)
	j.text, j.keyed = append(j.text, ": "...), true
	return j
}

func (j *jsonText) raw(text string) {
	j.startItem()
	j.text = append(j.text, text...)
}

func (j *jsonText) bool(b bool) { j.raw(strconv.FormatBool(b)) }

func (j *jsonText) int(n int) {
	j.startItem()
	j.text = strconv.AppendInt(j.text, int64(n), 10)
}

// float keeps the point, by which Python tells a float from an integer.
func (j *jsonText) float(x float64) {
	j.startItem()
	start := len(j.text)
	if j.text = strconv.AppendFloat(j.text, x, 'f', -1, 64); bytes.IndexByte(j.text[start:], '.') < 0 {
		j.text = append(j.text, ".0"...)
	}
}

func (j *jsonText) string(s string) {
	j.startItem()
	j.text = append(textio.AppendEscaped(append(j.text, '"'), s, j.readable), '"')
}

func (j *jsonText) strings(list []string) {
	j.open('[')
	for _, s := range list {
		j.string(s)
	}
	j.close(']')
}
