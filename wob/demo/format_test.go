package demo_test

import (
	"bytes"
	"errors"
	"image"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/demo"
)

// version1 is what testdata/v1.json holds: every field of the format.
func version1() demo.Episode {
	picture := &image.RGBA{Pix: []uint8{255, 0, 0, 255, 0, 0, 255, 255}, Stride: 8, Rect: image.Rect(0, 0, 2, 1)}
	seen := wob.Observation{
		Utterance: "Order a large thé.", Fields: []wob.Field{{Key: "size", Value: "large"}}, Screenshot: picture,
		View: wob.Box{Width: 2, Height: 1}, Pointer: wob.Point{X: 1.5, Y: 1}, Held: true, URL: "http://shop.localhost/", Error: "there is no element 9",
		Elements: []wob.Element{{Ref: 1, Tag: "body", Text: "Tea"}, {
			Ref: 2, Parent: 1, Tag: "select", Box: wob.Box{Left: 1, Top: 2, Width: 3.5, Height: 4}, Value: "small", ID: "size", Classes: "a b",
			Background: wob.Color{R: 1, G: 2, B: 3, A: 4}, Foreground: wob.Color{A: 255}, Leaf: true, Focused: true, Tampered: true, Targeted: true,
			Role: "combobox", Name: "Size", Options: []string{"small", "large"}, Disabled: true,
		}},
	}
	return demo.Episode{Task: "order", By: "script", Seed: 1<<63 + 1, Final: wob.Observation{URL: "http://shop.localhost/thanks"}, Steps: []demo.Step{
		{Observation: seen, Action: wob.Select(2, "large")},
		{Action: wob.Fill(3, "REDACTED\n"), Secret: "Key", Outcome: wob.Outcome{Reward: 0.25, RawReward: 0.5, Terminated: true, Reason: "half right"}},
	}}
}

func TestOpensVersion1(t *testing.T) {
	testenv.Equal(t, version1(), testenv.Must(demo.Read(testenv.Open(t, "testdata/v1.json"), nil)))
}

func TestLimits(t *testing.T) {
	for _, file := range []string{written(version1()), human(`keypress "charCode": 97`)} {
		for want, opts := range map[string]*demo.ReadOptions{"(MaxBytes)": {MaxBytes: 100}, "(MaxDepth)": {MaxDepth: 4}} {
			_, err := demo.Read(bytes.NewReader(testenv.Gzip([]byte(file))), opts)
			testenv.WantError(t, err, want)
		}
	}
	_, err := demo.Read(strings.NewReader(`{"reward": 1, "states": [], "x": `+strings.Repeat("[", 200)+strings.Repeat("]", 200)+"}"), nil)
	testenv.WantError(t, err, "200 levels")

	// A small file must not unfold into huge pictures.
	_, err = demo.Read(strings.NewReader(written(demo.Episode{Final: wob.Observation{Screenshot: image.NewGray(image.Rect(0, 0, 500, 500))}})), &demo.ReadOptions{MaxBytes: 100_000})
	testenv.WantError(t, err, "final", "500x500", "(MaxBytes)")
}

// What is accepted can be shown, and written so that it is read again.
func fuzzReading(f *testing.F, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		e, err := demo.Read(bytes.NewReader(data), &demo.ReadOptions{MaxBytes: 1 << 20})
		if err != nil {
			return
		}
		var file bytes.Buffer
		testenv.OK(t, errors.Join(demo.Write(&file, e), demo.WriteHTML(io.Discard, e)))
		again, err := demo.Read(&file, nil)
		testenv.OK(t, err)
		testenv.Equal(t, actionsOf(e), actionsOf(again))
	})
}

func FuzzRead(f *testing.F) {
	fuzzReading(f, string(testenv.Must(os.ReadFile("testdata/v1.json"))), `{"version": 1, "steps": [{"action": "drag 1 2 3 4"}]}`)
}

func FuzzReadHuman(f *testing.F) {
	fuzzReading(f, human(), human(`mousedown "x": 5, "y": 60`, `scroll "x": 0`, `mouseup "x": 5, "y": 60`, `dblclick "x": 5`),
		human(`keydown "keyCode": 17`, `keydown "keyCode": 65`, `keyup "keyCode": 17`, `keypress "charCode": 97`, `scroll "x": 0`))
}
