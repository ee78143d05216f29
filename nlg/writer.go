package nlg

import (
	"bytes"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/draw"
	"github.com/dialogkit/dialogkit/internal/text/template"
)

// A writer expands templates, and counts the code points that it has written.
type writer struct {
	text     []byte
	length   int
	unspaced bool
	seed     uint64
}

type position struct{ bytes, points int }

func (w *writer) uniform() float64 {
	w.seed = draw.Mix(w.seed)
	return float64(w.seed>>11) / (1 << 53)
}

func (w *writer) write(text string) {
	w.text, w.length = append(w.text, text...), w.length+utf8.RuneCountInString(text)
}

func (w *writer) mark() position { return position{len(w.text), w.length} }

func (w *writer) since(p position) (string, dialog.Span) {
	return string(w.text[p.bytes:]), dialog.Span{Start: p.points, End: w.length}
}

// find returns the first of wordings that was written since p.
func (w *writer) find(p position, wordings []string) (string, dialog.Span) {
	for _, wording := range wordings {
		if at := bytes.Index(w.text[p.bytes:], []byte(wording)); at >= 0 {
			start := p.points + utf8.RuneCount(w.text[p.bytes:][:at])
			return wording, dialog.Span{Start: start, End: start + utf8.RuneCountInString(wording)}
		}
	}
	return "", dialog.Span{}
}

func (w *writer) sentence(choices []template.Template, fill func(name string)) {
	before := w.mark()
	if w.length > 0 && !w.unspaced {
		w.write(" ")
	}
	start := w.length
	if w.expand(choices, fill); w.length == start {
		w.text, w.length = w.text[:before.bytes], before.points
	}
}

func (w *writer) expand(choices []template.Template, fill func(name string)) {
	for _, part := range template.Pick(choices, w.uniform()).Parts {
		switch {
		case part.Choices != nil:
			w.expand(part.Choices, fill)
		case part.Name != "":
			fill(part.Name)
		default:
			w.write(part.Text)
		}
	}
}
