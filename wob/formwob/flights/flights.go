// Package flights is a small flight-booking site in four layouts, with a FormWoB task for each and an agent that
// solves them. It stands in for the four airlines of the World of Bits paper, and uses the bundled flight domain.
package flights

import (
	"embed"
	"io/fs"
	"net/http"
	"strings"

	"github.com/dialogkit/dialogkit/wob/formwob"
)

//go:embed site tasks
var files embed.FS

// Handler serves the site.
func Handler() http.Handler {
	site, _ := fs.Sub(files, "site") // the name is valid
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(site))
	for _, booking := range []string{"POST /plain/book", "POST /autocomplete/api/bookings", "GET /calendar/search", "POST /steps/confirm"} {
		mux.HandleFunc(booking, func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, "This airline is made up, and has no seats to sell.", http.StatusGone)
		})
	}
	return mux
}

// Tasks returns the tasks plain, autocomplete, calendar and steps, for the site at a URL such as http://127.0.0.1:8080.
func Tasks(base string) ([]formwob.Task, error) {
	var tasks []formwob.Task
	for _, layout := range []string{"plain", "autocomplete", "calendar", "steps"} {
		task, err := formwob.ReadTask(files, "tasks/"+layout+".yaml", nil)
		if err != nil {
			return nil, err
		}
		task.Site.URL = strings.TrimSuffix(base, "/") + "/" + layout + "/"
		tasks = append(tasks, task)
	}
	return tasks, nil
}
