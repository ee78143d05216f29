package parse_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/parse"
)

const innFile = `name: inn
slots:
  - {name: check_in, kind: date}
  - {name: check_out, kind: date}
  - {name: time, kind: time}
  - {name: guests, kind: integer, min: 1, max: 20}
  - {name: view, values: [sea, garden]}
  - {name: name, role: supplied}
  - {name: address, role: supplied}
  - {name: deposit, currency: USD, role: supplied}
  - {name: days, kind: period, tense: past, role: supplied}
  - {name: price, kind: number, role: requestable}
intents:
  - name: reserve
    transactional: true
    required: [check_in, check_out, guests, name]
    optional: [time, view, address, deposit]
    phrases: {en: [book a room]}
  - {name: bills, required: [days], phrases: {en: [see my bills]}}
`

func readInn() ontology.Domains { return testenv.Must(ontology.Read(strings.NewReader(innFile), nil)) }

// wednesday is 3 March 2027.
var wednesday = time.Date(2027, 3, 3, 10, 0, 0, 0, time.UTC)

// describe marks an action that is to be asked about with a question mark, and puts unread words in brackets.
func describe(r parse.Reading) string {
	var parts []string
	for _, a := range r.Actions {
		text := strings.ReplaceAll(dialog.Actions{a}.String(), "inn/", "")
		if dialog.Score(a) < 0.6 {
			text += "?"
		}
		parts = append(parts, text)
	}
	for _, arg := range r.Unread {
		parts = append(parts, "["+arg.Text+"]")
	}
	return strings.Join(parts, " ")
}

// TestReads has model-written messages. Each follows a question for a slot, a read-back, or nothing.
func TestReads(t *testing.T) {
	reader := testenv.Must(parse.New(readInn(), nil))
	for _, c := range [][3]string{
		{"", "book a room for 2 from March 12 to March 15", "inform(#purpose=reserve) inform(guests=2) inform(check_in=2027-03-12) inform(check_out=2027-03-15)"},
		{"", "book a room for 3 nights from March 12", "inform(#purpose=reserve) inform(check_out=2027-03-15) inform(check_in=2027-03-12)"},
		{"", "see my bills for February", "inform(#purpose=bills) inform(days=2027-02-01/2027-02-28)"},
		{"", "is there a fee to book a room?", "inform(#purpose=reserve)? [fee]"},
		{"", "I don't want to book a room", "disconfirm(#purpose=reserve)"},
		{"", "did my room booking go through?", "out_of_scope()"},
		{"check_in", "Friday, sorry, Saturday", "inform(check_in=2027-03-06)"},
		{"", "is the sea view wheelchair friendly?", "inform(view=sea)? [wheelchair friendly]"},
		{"view", "I'm leaning towards sea", "inform(view=sea) [leaning towards]"},
		{"", "Morning!", "greet()"},
		{"time", "morning", "inform(time=<12:00)"},
		{"guests", "me and two friends", "[two]"},
		{"guests", "4 adults 2 children", "inform(guests=4)? [2]"},
		{"guests", "three, no four", "inform(guests=4)"},
		{"name", "Ada, Ada Okoye", "inform(name=Ada Okoye)"},
		{"check_in", "I work on Friday", "disconfirm(check_in=2027-03-05)"},
		{"check_in", "I'm away on Friday", "disconfirm(check_in=2027-03-05)"},
		{"check_in", "I have a funeral on Friday", "inform(check_in=2027-03-05)? [funeral]"},
		{"guests", "4 or 5", "ambiguous(guests=4; guests=5) inform(guests=5)?"},
		{"guests", "forty", "refuse(guests)"},
		{"guests", "just me, and how much is the price?", "inform(guests=1) request(price)"},
		{"view", "anything but the garden", "disconfirm(view=garden)"},
		{"view", "the garden is too noisy", "inform(view=garden)? [noisy]"},
		{"deposit", "40 dollars and 75 cents", "inform(deposit=40.75 USD)"},
		{"deposit", "50 euros", "refuse(deposit)"},
		{"name", "Jürgen van der Weiß", "inform(name=Jürgen van der Weiß)"},
		{"name", "it's Mary-Jane St. John, thanks", "inform(name=Mary-Jane St. John) thank()"},
		{"name", "why does that matter to anybody", "[matter] [anybody]"},
		{"name", "you are rubbish", "[rubbish]"},
		{"guests", "we live at 12 Mill Lane, flat 2", "inform(address=12 Mill Lane, flat 2) [live]"},
		{"#read_back", "yes please, go ahead", "confirm()"},
		{"#read_back", "ok let me check with my wife first", "hedge() [first]"},
		{"#read_back", "yes?", "hedge()"},
		{"#read_back", "yes. " + strings.Repeat("That is fine. ", 300) + "But no", "disconfirm()"},
		{"#read_back", "half an hour later please", "inform(time=19:30)"},
	} {
		turn := dialog.Turn{Speaker: dialog.User, Text: c[1], Time: wednesday}
		key := func(slot string) ontology.Key { return ontology.Key{Domain: "inn", Slot: slot} }
		question := dialog.NewAction(dialog.ActRequest, dialog.Arg{Key: key(c[0])})
		if c[0] == "#read_back" {
			question = dialog.NewAction(dialog.ActReadBack, dialog.Arg{Key: key("time"), Value: ontology.Of("19:00")})
		}
		if c[0] != "" {
			turn = turn.After(dialog.SystemTurn("", question))
			turn.Scene = &dialog.Scene{Intent: "reserve"}
		}
		if got := describe(testenv.Must(reader.Read(t.Context(), turn))); got != c[2] {
			t.Errorf("%.60q:\n got %s\nwant %s", c[1], got, c[2])
		}
	}
}

func TestAnyTextGivesValuesThatFitAndSpansThatHold(t *testing.T) {
	domains := readInn()
	reader := testenv.Must(parse.New(domains, nil))
	pieces := rapid.OneOf(rapid.StringN(0, 6, -1), rapid.SampledFrom(strings.Split(
		"yes|no|not|book a room|my name is|Ada|van|12|Mill Lane|,|.|?|from|to|Friday|at 8|sea|and|two more|an hour later|王|明天|$5|any", "|")))
	rapid.Check(t, func(r *rapid.T) {
		text := strings.Join(rapid.SliceOfN(pieces, 0, 10).Draw(r, "words"), " ")
		asked := rapid.SampledFrom(domains[0].Slots()).Draw(r, "asked")
		turn := dialog.Turn{Text: text, Time: wednesday, Lang: rapid.SampledFrom([]string{"en", "zh", "es", "de", "fr"}).Draw(r, "lang")}
		for _, a := range testenv.Must(reader.Understand(t.Context(), turn.After(dialog.SystemTurn("", dialog.Request(asked))))) {
			for _, arg := range a.Args() {
				testenv.Equal(r, arg.Text, arg.Span.In(text))
				if !arg.IsBuiltIn() {
					testenv.OK(r, testenv.Must(domains.Slot(arg.Key)).Check(arg.Value))
				}
			}
		}
	})
}

func TestLessonsSurviveJSON(t *testing.T) {
	domains := readInn()
	view := dialog.Arg{Key: ontology.Key{Domain: "inn", Slot: "view"}, Value: ontology.Of("sea"), Span: dialog.Span{Start: 11, End: 16}}
	taught := testenv.Must(parse.Learn(domains, []dialog.Turn{
		dialog.UserTurn("facing the briny", dialog.NewAction(dialog.ActInform, view)),
		dialog.UserTurn("Righto!", dialog.NewAction(dialog.ActConfirm)),
	}))
	var lessons parse.Lessons
	testenv.OK(t, json.Unmarshal(testenv.Must(json.Marshal(taught)), &lessons))
	reader := testenv.Must(parse.New(domains, &parse.Options{Lessons: lessons}))
	for text, want := range map[string]string{"briny please": "inform(view=sea)", "righto": "confirm()", "righto zorp": "hedge() [zorp]"} {
		testenv.Equal(t, want, describe(testenv.Must(reader.Read(t.Context(), dialog.UserTurn(text)))))
	}
}

func TestBadOptionsAndTurnsAreNamed(t *testing.T) {
	_, err := parse.ReadLanguage(strings.NewReader("language: it\nwords:\n  yess: [sì]\n  no: ['(no|mai']"))
	testenv.WantError(t, err, "line 3", `"yes"`, "line 4")
	other := ontology.Text(ontology.NewBuilder("other"), "code")
	_, err = parse.New(readInn(), &parse.Options{Recognisers: []parse.Recogniser{
		parse.Recognise(other, func(string, time.Time) []parse.Found[string] { return nil }),
	}})
	testenv.WantError(t, err, "Recognisers", "other")
	_, err = testenv.Must(parse.New(readInn(), &parse.Options{MaxUtteranceBytes: 3})).Read(t.Context(), dialog.UserTurn("yes, but no"))
	testenv.WantError(t, err, "MaxUtteranceBytes")
}

func TestABuiltInLanguageIsExtendedForOneReaderAlone(t *testing.T) {
	extended := &parse.Options{Languages: []parse.Language{{Tag: "en", Words: map[string][]string{"yes": {"bonzer"}}}}}
	for opts, want := range map[*parse.Options]string{extended: "confirm()", nil: "[bonzer]"} {
		testenv.Equal(t, want, describe(testenv.Must(testenv.Must(parse.New(readInn(), opts)).Read(t.Context(), dialog.UserTurn("bonzer")))))
	}
}

func TestAValueThatIsCountedFromAnEventIsAskedAbout(t *testing.T) {
	b := ontology.NewBuilder("taxi")
	ontology.Date(b, "day")
	ontology.TimeOfDay(b, "time")
	reader := testenv.Must(parse.New(ontology.Domains{testenv.Must(b.Build())}, nil))
	for text, lang := range map[string]string{
		"Two days after my birthday on May 5": "en", "an hour before my meeting at 3pm": "en",
		"my flight is at 5pm, pick me up two hours before": "en", "5月5日我生日之后两天": "zh",
		"una hora antes de mi vuelo a las 17:00": "es", "zwei Tage nach meinem Geburtstag am 5. Mai": "de",
		"une heure avant mon vol à 17h": "fr",
	} {
		reading := testenv.Must(reader.Read(t.Context(), dialog.Turn{Text: text, Lang: lang, Time: wednesday}))
		if a := reading.Actions.Find(dialog.ActInform); a == nil || dialog.Score(a) >= 0.6 {
			t.Errorf("%s: got %s, want a value that is asked about", text, describe(reading))
		}
	}
}

func TestVersion1FilesOpenWhole(t *testing.T) {
	var lessons parse.Lessons
	stored := strings.Join(testenv.Lines(t, "testdata/v1/lessons.json"), "")
	testenv.OK(t, json.Unmarshal([]byte(stored), &lessons))
	testenv.Equal(t, stored, string(testenv.Must(json.Marshal(lessons))))
	italian := testenv.Must(parse.ReadLanguage(testenv.Open(t, "testdata/v1/italian.yaml")))
	testenv.Equal(t, []string{"Buongiorno."}, italian.Replies.Templates["system.greet"])

	reader := testenv.Must(parse.New(readInn(), &parse.Options{Lessons: lessons, Languages: []parse.Language{italian}}))
	testenv.Equal(t, "inform(view=sea)", describe(testenv.Must(reader.Read(t.Context(), dialog.UserTurn("briny please")))))
	testenv.Equal(t, "inform(guests=2)", describe(testenv.Must(reader.Read(t.Context(), dialog.Turn{Text: "per due", Lang: "it"}))))

	testenv.WantError(t, json.Unmarshal([]byte(`{"version": 2}`), &lessons), "version")
}
