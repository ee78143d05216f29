package formwob_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/browsertest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/formwob"
	"github.com/dialogkit/dialogkit/wob/formwob/flights"
	"github.com/dialogkit/dialogkit/wob/har"
	"github.com/dialogkit/dialogkit/wob/web"
)

func open(t testing.TB, task formwob.Task, opts web.Options) *formwob.Env {
	t.Helper()
	browsertest.Need(t)
	return browsertest.Keep(formwob.New(t.Context(), task, &formwob.Options{Options: opts}))(t)
}

func TestOneRecordingServesOtherGoalsAndScoresMistakes(t *testing.T) {
	for layout := range 4 {
		server := httptest.NewServer(flights.Handler())
		task := testenv.Must(flights.Tasks(server.URL))[layout]
		t.Cleanup(server.Close)
		t.Run(task.Name, func(t *testing.T) {
			t.Parallel()
			ctx, archive := t.Context(), &har.Archive{}
			recording := open(t, task, web.Options{Mode: web.Record, Archive: archive})
			testenv.Equal(t, true, testenv.Must(wob.Play(ctx, recording, flights.Solver(), 0)).Success())
			server.Close()

			env := open(t, task, web.Options{Mode: web.Replay, Archive: archive})
			wanted := trip("Tokyo", "New York", "2027-04-02", "business", "2")
			told := wanted.With(key("cabin"), ontology.Of("first class")).With(key("date"), ontology.Value{})
			first := testenv.Must(env.Start(ctx, 1, told, wanted))
			testenv.Equal(t, "origin: Tokyo; destination: New York; cabin: first class; passengers: 2", first.Utterance)
			summary := testenv.Must(wob.Play(ctx, env.WithGoal(told, wanted), flights.Solver(), 1))
			if !summary.Terminated || summary.Reward != 0.6 || !strings.Contains(summary.Reason, `is "", not 2027-04-02`) {
				t.Errorf("a wrong and a missing value of five gave %+v", summary)
			}
		})
	}
}

func TestReplaysPlaywrightsArchive(t *testing.T) {
	t.Parallel()
	archive := testenv.Must(har.ReadFile("testdata/playwright.har", nil))
	tasks := testenv.Must(flights.Tasks(strings.TrimSuffix(archive.Entries[0].URL, "/autocomplete/")))
	opts := web.Options{Mode: web.Replay, Archive: archive}
	testenv.Equal(t, true, testenv.Must(wob.Play(t.Context(), open(t, tasks[1], opts), flights.Solver(), 3)).Success())
	_, err := open(t, tasks[0], opts).Reset(t.Context(), 0)
	testenv.WantError(t, err, "/plain/ was not recorded; the nearest is GET")
}

func TestExtrasLowerTheReward(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><form method=post action=book><input name=from value=Paris><input name=destination value=Tokyo>
			<select name=cabin id=cabin><option>economy<option>business</select><input type=checkbox name=breakfast id=breakfast>
			<input type=checkbox name=news id=news><input type=checkbox name=terms id=terms required><button id=go>Book`)
	}))
	defer server.Close()
	task := testenv.Must(read(taskFile + "free: [news]"))
	task.Site.URL = server.URL
	env, goal := open(t, task, web.Options{}), trip("Paris", "Tokyo")
	for steps, want := range map[string]string{
		"news breakfast breakfast business economy": "1.00 ",
		"breakfast": `0.67 breakfast is "on", which was not asked for`,
		"business":  `0.67 cabin is "business", which was not asked for`,
	} {
		first := testenv.Must(env.Start(t.Context(), 0, goal, goal))
		refs := map[string]int{}
		for _, e := range first.Elements {
			refs[e.ID] = e.Ref
		}
		var last wob.Outcome
		for step := range strings.FieldsSeq(steps + " terms go") {
			action := wob.ClickElement(refs[step])
			if refs[step] == 0 {
				action = wob.Select(refs["cabin"], step)
			}
			last = testenv.Must(env.Step(t.Context(), action)).Outcome
		}
		testenv.Equal(t, want, fmt.Sprintf("%.2f %s", last.Reward, last.Reason))
	}
}
