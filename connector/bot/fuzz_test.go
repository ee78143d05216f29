package bot_test

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func FuzzLoad(f *testing.F) {
	testenv.FuzzModel(f, "testdata/v1/clinic.model", func(t *testing.T, file io.Reader) {
		if model, err := bot.Load(file, train("clinic").domain, nil); err == nil {
			testenv.Equal(t, true, newVisit(t, "clinic", bot.Options{Model: model}).say(toReadBack...).Text != "")
		}
	})
}

// A session that is accepted gets an answer, and so does the one that comes of it.
func FuzzSession(f *testing.F) {
	v := newVisit(f, "clinic", bot.Options{})
	testenv.FuzzJSON(f, testenv.Must(os.ReadFile("testdata/v1/session.json")), func(t *testing.T, session []byte) {
		for _, text := range []string{"yes", "no, another day", "who will see me?", "say that again"} {
			if reply, err := v.Call(t.Context(), bot.Request{Text: text, Session: session}); err == nil {
				reply, err = v.Call(t.Context(), bot.Request{Text: "the first one", Session: reply.Session})
				testenv.OK(t, err)
				testenv.Equal(t, true, reply.Text != "")
			}
		}
	})
}

// Whatever is said at any point gets an answer, and leaves only values that their slots accept.
func FuzzWords(f *testing.F) {
	f.Add("no, not Tuesday: the 2nd one, next Friday before 10, and I'm Ada", uint8(1))
	f.Add("不对，改成明天下午三点的牙科，电话13800138000", uint8(4))
	v := newVisit(f, "clinic", bot.Options{})
	sessions := [][]byte{nil}
	for _, text := range toReadBack {
		sessions = append(sessions, v.say(text).Session)
	}
	f.Fuzz(func(t *testing.T, text string, step uint8) {
		reply, err := v.Call(t.Context(), bot.Request{Text: strings.ToValidUTF8(text[:min(len(text), 2000)], ""), Session: sessions[int(step)%len(sessions)]})
		testenv.OK(t, err)
		testenv.Equal(t, true, reply.Text != "")
		for key, value := range reply.State.All() {
			if s, ok := train("clinic").domain.Slot(key.Slot); ok {
				testenv.OK(t, s.Check(value))
			}
		}
	})
}
