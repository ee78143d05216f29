package demo_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/internal/stream"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/demo"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

// login is an environment with no browser: a name, a password, and Enter to win with the right ones.
type login struct {
	password string
	values   [3]string // by ref
	focus    int
}

func (l *login) Close() error { return nil }

func (l *login) Reset(context.Context, uint64) (wob.Observation, error) {
	l.values, l.focus = [3]string{}, 1
	return l.observe(), nil
}

func (l *login) observe() wob.Observation {
	picture := image.NewRGBA(image.Rect(0, 0, 40, 30))
	for i := range picture.Pix {
		picture.Pix[i] = 255
	}
	picture.Pix[0] = uint8(len(l.values[1]))
	return wob.Observation{
		Utterance: "Log in as ada with " + l.password + ".", Fields: []wob.Field{{Key: "password", Value: l.password}},
		URL: "http://site.localhost/", Screenshot: picture, View: wob.Box{Width: 40, Height: 30},
		Elements: []wob.Element{
			{Ref: 1, Tag: "input_text", Value: l.values[1], Focused: l.focus == 1, Leaf: true},
			{Ref: 2, Tag: "input_password", Name: "Key", Focused: l.focus == 2, Leaf: true},
		},
	}
}

func (l *login) Step(_ context.Context, a wob.Action) (result wob.Result[wob.Observation], _ error) {
	if a.Ref != 0 {
		l.focus = a.Ref
	}
	if a.Kind == wob.KindFocusAndTypeField {
		a.Text = l.password
	}
	for _, char := range a.Text + strings.NewReplacer("<Enter>", "\n", "<Tab>", "\t", "<Backspace>", "\b").Replace(string(a.Key)) {
		switch value := &l.values[l.focus]; char {
		case '\t':
			l.focus = 2
		case '\b':
			*value = (*value)[:len(*value)-1]
		case '\n':
			if result.Terminated = true; l.values == [3]string{"", "ada", l.password} {
				result.Reward, result.RawReward = 1, 1
			}
		default:
			*value += string(char)
		}
	}
	if result.Observation = l.observe(); result.Terminated {
		result.Observation.URL += "?key=" + l.values[2]
		result.Observation.Elements[0].Text = "Welcome, " + l.values[2]
	}
	return result, nil
}

// script is an agent that does actions written with | between them.
func script(actions string) wob.Agent[wob.Observation, wob.Action] {
	left := strings.Split(actions, "|")
	return wob.AgentFunc[wob.Observation, wob.Action](func(context.Context, wob.Observation) (wob.Action, error) {
		next := left[0]
		left = left[1:]
		return wob.ParseAction(next)
	})
}

func actionsOf(e demo.Episode) string {
	var texts []string
	for _, step := range e.Steps {
		texts = append(texts, step.Action.String())
	}
	return strings.Join(texts, "|")
}

func recorded(t *testing.T) demo.Episode {
	e := testenv.Must(demo.Record(t.Context(), &login{password: "hunter2"}, script(`click 20 10|type "ada"|fill 2 "hunter2\n"`), 7))
	e.Task, e.By = "log/in", "script"
	return e
}

func written(e demo.Episode) string {
	var file strings.Builder
	if err := demo.Write(&file, e); err != nil {
		panic(err)
	}
	return file.String()
}

func TestPasswordsStayOutAndReplayTakesThem(t *testing.T) {
	for played, want := range map[string]string{
		`type "ada"|fill 2 "hunter2\n"`:                                              `type "ada"|fill 2 "REDACTED\n"`,
		`type "ada\thunter2\n"`:                                                      `type "ada\tREDACTED\n"`,
		`type "ada"|focus_type_field 2 0|press <Enter>`:                              `type "ada"|focus_type_field 2 0|press <Enter>`,
		`type "ada\t"|type "hun"|none|type "ter2\n"`:                                 `type "ada\t"|type "REDACTED"|none|type "\n"`,
		`type "ada\t"|press x|press <Backspace>|type "hunter"|press 2|press <Enter>`: `type "ada\t"|type "REDACTED"|none|none|none|press <Enter>`,
	} {
		e := testenv.Must(demo.Record(t.Context(), &login{password: "hunter2"}, script(played), 0))
		testenv.Equal(t, want, actionsOf(e))
		if strings.Contains(written(e), "hunter") {
			t.Errorf("%s: the password is in %s", played, written(e))
		}
		summary, err := demo.Replay(t.Context(), &login{password: "changed"}, e, &demo.ReplayOptions{Secrets: map[string]string{"Key": "changed"}})
		testenv.OK(t, err)
		testenv.Equal(t, true, summary.Success())

		keeper := &demo.Recorder{Env: &login{password: "hunter2"}, KeepPasswords: true}
		testenv.Must(wob.Play(t.Context(), keeper, script(played), 0))
		testenv.Equal(t, played, actionsOf(keeper.Episode()))
	}
}

func TestReplaySaysWhereItDiverged(t *testing.T) {
	for want, damage := range map[string]func(*demo.Episode){
		`step 3 (fill 2 "REDACTED\n"): ~: it gave the reward 1 and the end, and had given the reward 0.5`: func(e *demo.Episode) { e.Steps[2].RawReward = 0.5 },
		`step 1 (click 20 10): ~: the instruction is`:                                                     func(e *demo.Episode) { e.Steps[0].Observation.Utterance = "Other." },
		`an element is input_text "" "eve"`:                                                               func(e *demo.Episode) { e.Steps[1].Action.Text = "eve" },
	} {
		e := recorded(t)
		damage(&e)
		_, err := demo.Replay(t.Context(), &login{password: "p"}, e, &demo.ReplayOptions{Strict: true, Secrets: map[string]string{"Key": "p"}})
		testenv.WantError(t, err, strings.ReplaceAll(want, "~", demo.ErrDiverged.Error()))
		testenv.Equal(t, true, errors.Is(err, demo.ErrDiverged))
	}
}

func TestEpisodesSurviveTheirFile(t *testing.T) {
	e, folder := recorded(t), t.TempDir()
	for _, data := range testenv.Encodings([]byte(written(e))) {
		testenv.Equal(t, e, testenv.Must(demo.Read(bytes.NewReader(data), nil)))
	}
	testenv.OK(t, demo.SaveIn(folder, e))
	testenv.Equal(t, []demo.Episode{e}, testenv.Must(stream.Collect(demo.All(os.DirFS(folder), nil))))
	testenv.Must(os.Stat(filepath.Join(folder, "log%2Fin-0007.html")))
}

// human is in MiniWoB++'s form. An event is its type and fields; its top is where the page's one button lies.
func human(events ...string) string {
	dom := func(top int) string {
		return fmt.Sprintf(`{"tag": "BODY", "ref": 1, "children": [{"tag": "BUTTON", "ref": 2, "top": %d, "text": "Submit", "children": []}]}`, top)
	}
	states := []string{`{"time": 0, "action": null, "dom": ` + dom(90) + `}`}
	for _, event := range events {
		kind, rest, _ := strings.Cut(event, " ")
		top := 90
		if kind == "scroll" {
			top = 120
		}
		for _, timing := range []int{1, 3} {
			states = append(states, fmt.Sprintf(`{"action": {"type": %q, "timing": %d, %s}, "dom": %s}`, kind, timing, rest, dom(top)))
		}
	}
	return `{"utterance": "Enter \"a\" into the text field and press Submit.", "reward": 0.5, "rawReward": 1, "states": [` + strings.Join(states, ",\n") + "]}"
}

func TestHumanDemonstrations(t *testing.T) {
	const here, there = ` "x": 5, "y": 60`, ` "x": 50, "y": 60`
	file := human("mousedown"+here, "mouseup"+here, "click"+here, "mousedown"+here, "mouseup"+here, "dblclick"+here, "mousedown"+here, "mouseup"+there,
		`keydown "keyCode": 65`, `keypress "charCode": 97`, `keydown "keyCode": 8`, `keydown "keyCode": 17`, `keydown "keyCode": 65`, `keyup "keyCode": 17`,
		`keypress "charCode": 13`, `scroll "x": 0`)
	all := testenv.Must(stream.Collect(demo.All(fstest.MapFS{
		"batch/enter-text/1.json.gz": {Data: testenv.Gzip([]byte(file))}, "batch/enter-text/2.json": {Data: []byte(human())}, "README.md": {},
	}, nil)))
	e := all[0]
	testenv.Equal(t, "double_click 5 60|mouse_down 5 60|mouse_up 50 60|press a|press <Backspace>|press C-a|press <Enter>|scroll_up 80 105", actionsOf(e))
	testenv.Equal(t, wob.Outcome{Reward: 0.5, RawReward: 1, Terminated: true}, e.Summary().Outcome)
	testenv.Equal(t, []string{"enter-text", "a", "Submit", "none"}, []string{e.Task, e.Steps[0].Observation.Field("target"), e.Steps[0].Observation.Elements[1].Text, actionsOf(all[1])})
	_, err := demo.Replay(t.Context(), &login{}, e, nil)
	testenv.WantError(t, err, "no seed")
}

func TestDamageIsNamed(t *testing.T) {
	ours, theirs := written(recorded(t)), human(`keypress "charCode": 97`)
	for text, want := range map[string][]string{
		strings.Replace(ours, `"version":1`, `"version":2`, 1):             {"version 2"},
		strings.Replace(ours, `type \"ada`, `tpye \"ada`, 1):               {"step 2", `"type"`},
		strings.Replace(ours, `"secret"`, `"secrte"`, 1):                   {"step 3", `"secret"`},
		strings.Replace(ours, `"screenshot":"iVB`, `"screenshot":"AAA`, 1): {"step 1", "screenshot"},
		strings.Replace(theirs, "keypress", "swipe", 1):                    {"state 2", "swipe"},
		strings.Replace(theirs, `"dom"`, `"dim"`, 1):                       {"state 1", `"dom"`},
		strings.Replace(theirs, `"top": 90`, `"top": NaN`, 1):              {"state 1", "element 2", "finite"},
		strings.Replace(theirs, `"reward"`, `"prize"`, 1):                  {`"reward"`},
		theirs[:len(theirs)-9]:                                             {"line 3"}, "{}": {"expected a demonstration"},
	} {
		var errs []error
		for _, err := range demo.All(fstest.MapFS{"a.json": {Data: []byte(text)}, "b.json": {Data: []byte(ours)}}, nil) {
			errs = append(errs, err)
		}
		testenv.WantError(t, errs[0], append(want, "a.json")...)
		testenv.OK(t, errs[1])
	}
	rapid.Check(t, func(t *rapid.T) {
		// What is accepted can be written and shown.
		data := rapid.OneOf(testenv.Damaged([]byte(ours)), testenv.Damaged([]byte(theirs))).Draw(t, "file")
		if e, err := demo.Read(bytes.NewReader(data), nil); err == nil {
			testenv.OK(t, errors.Join(demo.Write(io.Discard, e), demo.WriteHTML(io.Discard, e)))
		}
	})
}

func TestGIFShowsThePointerAndTheResult(t *testing.T) {
	var file bytes.Buffer
	testenv.OK(t, demo.WriteGIF(&file, recorded(t)))
	frames := testenv.Must(gif.DecodeAll(&file)).Image
	last := frames[len(frames)-1]
	testenv.Equal(t, []color.Color{color.RGBA{255, 255, 255, 255}, color.RGBA{A: 255}, color.RGBA{G: 170, A: 255}},
		[]color.Color{frames[0].At(20, 10), frames[5].At(20, 10), last.At(39, 29)})
	testenv.WantError(t, demo.WriteGIF(io.Discard, demo.Episode{Steps: make([]demo.Step, 1)}), "screenshots")
}

func TestHeldKeysGiveNoPasswordAway(t *testing.T) {
	e := testenv.Must(demo.Record(t.Context(), &login{password: "hunter2"}, script(`type "ada\t"|key_down h|key_up h|press_on 2 u|press <Enter>`), 0))
	testenv.Equal(t, `type "ada\t"|type "REDACTED"|none|none|press <Enter>`, actionsOf(e))
}
