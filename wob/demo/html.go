package demo

import (
	_ "embed"
	"html/template"
	"io"
)

//go:embed viewer.html
var viewer string

// WriteHTML writes a page that steps through an episode: the screenshot with the action drawn on it, and the
// elements beside it. It needs no other file and no network.
func WriteHTML(w io.Writer, e Episode) error {
	f, err := stored(e)
	if err != nil {
		return err
	}
	page, err := template.New("viewer").Parse(viewer)
	if err != nil {
		return err
	}
	texts := make([]string, 0, len(e.Steps)+1)
	for _, step := range e.Steps {
		texts = append(texts, step.Observation.Text())
	}
	return page.Execute(w, struct {
		Episode file[storedStep, storedObservation]
		Texts   []string
	}{f, append(texts, e.Final.Text())})
}
