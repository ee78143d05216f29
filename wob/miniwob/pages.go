package miniwob

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/wob/internal/dom"
	"github.com/dialogkit/dialogkit/wob/internal/fields"
	"github.com/dialogkit/dialogkit/wob/internal/serve"
)

var (
	//go:embed tasks/*.html
	embedded embed.FS
	//go:embed wob.js
	taskScript string
)

// No server listens there: the browser's requests are answered in this process.
const origin = "http://miniwob.localhost/"

type task struct {
	name, path   string
	view, layout image.Point
}

// Tasks lists the tasks of a folder, or with nil the embedded ones.
func Tasks(pages fs.FS) ([]string, error) {
	tasks, err := listTasks(pages)
	names := make([]string, len(tasks))
	for i, t := range tasks {
		names[i] = t.name
	}
	return names, err
}

func orEmbedded(pages fs.FS) fs.FS {
	if pages == nil {
		pages, _ = fs.Sub(embedded, "tasks") // the name is valid
	}
	return pages
}

func listTasks(pages fs.FS) ([]task, error) {
	pages = orEmbedded(pages)
	if _, err := fs.ReadDir(pages, "."); err != nil {
		return nil, fmt.Errorf("the folder of pages: %w", err)
	}
	var tasks []task
	for _, pattern := range []string{"*.html", "miniwob/*.html", "flight/*/wrapper.html"} {
		files, _ := fs.Glob(pages, pattern) // the pattern is valid
		for _, file := range files {
			// The layout is the Python environment's window, by which some widgets place themselves.
			t := task{strings.TrimSuffix(path.Base(file), ".html"), (&url.URL{Path: file}).EscapedPath(), image.Pt(160, 210), image.Pt(780, 437)}
			if strings.HasPrefix(file, "flight/") {
				t.name, t.view, t.layout = "flight."+path.Base(path.Dir(file)), image.Pt(375, 667), image.Pt(780, 700)
			}
			tasks = append(tasks, t)
		}
	}
	if len(tasks) == 0 {
		return nil, errors.New("the folder of pages has no task: expected TASK.html, or miniwob/TASK.html as in MiniWoB++'s miniwob/html")
	}
	slices.SortFunc(tasks, func(a, b task) int { return strings.Compare(a.name, b.name) })
	return tasks, nil
}

func findTask(pages fs.FS, name string) (task, error) {
	tasks, err := listTasks(pages)
	if err != nil {
		return task{}, err
	}
	var names []string
	for _, t := range tasks {
		if t.name == name || "miniwob/"+t.name+"-v1" == name {
			return t, nil
		}
		names = append(names, t.name)
	}
	if fields.Known(name) && pages == nil {
		return task{}, fmt.Errorf("the task %q is not embedded: name the folder of MiniWoB++'s pages", name)
	}
	return task{}, suggest.Unknown("task", name, names)
}

// files answers for a folder of pages, and for wob.js beside any of them.
func files(pages fs.FS) http.RoundTripper {
	pages = orEmbedded(pages)
	return serve.Transport(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(path.Clean(r.URL.Path), "/")
		content, err := fs.ReadFile(pages, name)
		if err != nil && path.Base(name) == "wob.js" {
			content, err = []byte(dom.Script+taskScript), nil
		}
		if err != nil || !strings.HasPrefix(r.URL.String(), origin) {
			http.NotFound(w, r)
			return
		}
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	}))
}
