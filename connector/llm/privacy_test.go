package llm_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/connector/llm"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
)

func privateSpa() ontology.Domains {
	return testenv.Must(ontology.Read(strings.NewReader(`
domains:
  - name: spa
    slots:
      - {name: room, values: [steam, salt]}
      - {name: note, kind: text}
      - {name: name, kind: text, sensitive: true}
      - {name: phone, kind: pattern, pattern: "[0-9]{3}[ -][0-9]{4}", sensitive: true}
`), nil))
}

// knows takes the JSON of the room, note, name and phone.
func knows(room, note, name, phone string) http.HandlerFunc {
	return answers(fmt.Sprintf(`{"spa":{"slots":{"room":%s,"note":%s,"name":%s,"phone":%s}}}`, room, note, name, phone))
}

func slotsOf(st track.State) string {
	return fmt.Sprint(st.Value(key("room")).Items(), st.Value(key("note")).Items(), st.Value(key("name")).Items(), st.Value(key("phone")).Items())
}

func sent(s *standIn) (all string) {
	for _, r := range s.seen() {
		all += r.Messages[1].Content
	}
	return all
}

func asks(slot string) dialog.Turn {
	return dialog.SystemTurn("And your "+slot+"?", dialog.NewAction(dialog.ActRequest, dialog.Arg{Key: key(slot)}))
}

func TestSensitiveValuesStayHere(t *testing.T) {
	s := serve(t, knows("null", "null", "null", "null"), knows(`["salt"]`, "null", `["***"]`, `["123 4567"]`),
		knows(`["salt"]`, `["for ***"]`, "null", `["765 4321"]`))
	tracker := s.tracker(privateSpa(), llm.Options{})
	nBest := dialog.Turn{Speaker: dialog.User, Hypotheses: []dialog.Hypothesis{{Text: "the cave, call 555 0142"}, {Text: "the cave, call 555 0143"}}}
	st := follow(t, tracker, tracker.Start(), asks("name"), dialog.UserTurn("Ugo Ferri"), dialog.SystemTurn("Which room, Ugo?"), nBest,
		dialog.UserTurn("", act(dialog.ActInform, "note", "for Mrs Ferri")),
		dialog.SystemTurn("Ugo Ferri, 555-0142.", act(dialog.ActImplicitConfirm, "name", "Ugo Ferri")), dialog.UserTurn("thanks from the ferri family"))
	testenv.Equal(t, "[salt] [for Mrs Ferri] [Ugo Ferri] [555 0142]", slotsOf(st))
	testenv.Equal(t, 3, len(s.seen()))
	for _, secret := range []string{"ugo", "ferri", "555", "014"} {
		if all := sent(s); strings.Contains(strings.ToLower(all), secret) || !strings.Contains(all, "the cave, call ***") {
			t.Errorf("%q is not masked rightly: %s", secret, all)
		}
	}
}

func TestAnAnswerThatCannotBeMaskedIsNotSent(t *testing.T) {
	s := serve(t, knows("null", "null", "null", "null"))
	tracker := s.tracker(privateSpa(), llm.Options{})
	st := follow(t, tracker, tracker.Start(), asks("phone"), dialog.UserTurn("55 50 14, and the salt room"))
	testenv.Equal(t, "[salt] [] [] []", slotsOf(st))
	testenv.Equal(t, "", sent(s))
}

func TestAValueThatOnlyTheModelFindsIsKeptAndThenMasked(t *testing.T) {
	s := serve(t, knows("null", "null", `["ugo"]`, "null"), knows("null", "null", "null", "null"))
	cascade := testenv.Must(track.NewCascade(testenv.Must(track.NewExact(privateSpa(), nil)), s.tracker(privateSpa(), llm.Options{}), nil))
	st := follow(t, cascade, cascade.Start(), dialog.UserTurn("maybe ugo could come"), dialog.UserTurn("thanks"))
	testenv.Equal(t, "[] [] [ugo] []", slotsOf(st))
	testenv.Equal(t, false, strings.Contains(s.seen()[1].Messages[1].Content, "ugo"))
}

func TestSendSensitive(t *testing.T) {
	s := serve(t, knows("null", "null", `["Ugo Ferri"]`, "null"), knows("null", "null", "null", "null"))
	tracker := s.tracker(privateSpa(), llm.Options{SendSensitive: true})
	st := follow(t, tracker, tracker.Start(), asks("name"), dialog.UserTurn("ugo feri"), dialog.UserTurn("forget that"))
	testenv.Equal(t, "[] [] [] []", slotsOf(st))
	testenv.Equal(t, true, strings.Contains(sent(s), "ugo feri") && strings.Contains(sent(s), `"name":["Ugo Ferri"]`))
}
