// Package town is the made-up site of a small town, with QAWoB templates about it and an agent that demonstrates
// their answers. Its names and sentences are model-written, and its figures are drawn.
package town

import (
	"embed"
	"html/template"
	"net/http"
	"strings"

	"github.com/dialogkit/dialogkit/wob/qawob"
)

//go:embed page.html task.yaml domain.yaml
var files embed.FS

// Task returns the questions about the site at a URL such as http://127.0.0.1:8080.
func Task(base string) (qawob.Task, error) {
	task, err := qawob.ReadTask(files, "task.yaml", nil)
	task.Site.URL = strings.TrimSuffix(base, "/") + "/"
	return task, err
}

// A page has a form, and then any of links, facts and a table.
type page struct {
	Title, Text string
	Controls    []control
	Links       []link
	Facts       [][2]string
	Table       [][]string // the first row is the header
}

type control struct {
	Label, Name, Type, Value string
	Options                  []string
}

type link struct{ Text, URL string }

// Handler serves the site.
func Handler() http.Handler {
	layout := template.Must(template.ParseFS(files, "page.html"))
	mux := http.NewServeMux()
	for pattern, build := range map[string]func(query func(string) string) page{
		"/{$}": home, "/library": library, "/book": book, "/recipes": recipes, "/recipe": recipe, "/buses": buses,
		"/weather": weather, "/tides": tides, "/postage": postage, "/hours": hours, "/council": council, "/bins": bins,
	} {
		mux.HandleFunc("GET "+pattern, func(w http.ResponseWriter, r *http.Request) {
			p := build(func(name string) string { return strings.TrimSpace(r.URL.Query().Get(name)) })
			for i, c := range p.Controls {
				p.Controls[i].Value = r.URL.Query().Get(c.Name)
			}
			_ = layout.Execute(w, p) // it fails only if the client has gone
		})
	}
	return mux
}
