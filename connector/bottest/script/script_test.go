package script_test

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/connector/bottest/script"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

// kiosk charges two dollars a line, and takes the PIN 7391.
func kiosk(context.Context, script.Conversation, func() time.Time) (ontology.Domain, bot.Options, error) {
	d := testenv.Must(ontology.Read(bytes.NewReader(testenv.Must(os.ReadFile("testdata/kiosk.yaml"))), nil))[0]
	total, pin := testenv.Must(ontology.Bind(d, "total", ontology.MoneyCodec())), testenv.Must(ontology.Bind(d, "pin", ontology.StringCodec[string]()))
	return d, bot.Options{Calls: map[string]bot.Call{
		"price": bot.Compute(total, func(_ context.Context, t bot.Task) (ontology.Money, error) {
			return ontology.Money{Minor: 200 * int64(len(t.Lines)), Currency: "USD"}, nil
		}),
		"check_pin": bot.Check(func(_ context.Context, t bot.Task) error {
			if given, _ := dialog.Get(t, pin); given != "7391" {
				return &bot.Refusal{Slot: pin}
			}
			return nil
		}),
	}}, nil
}

func play(ctx context.Context, text string) (script.Report, error) {
	conversations, err := script.Read(strings.NewReader(text))
	if err != nil {
		return script.Report{}, err
	}
	return script.Play(ctx, kiosk, conversations)
}

func TestEveryPartOfTheForm(t *testing.T) {
	testenv.Equal(t, map[string][]string{}, script.Test(t, "testdata", kiosk).Unreached)
}

func TestASpoiltExpectationFailsWithItsLine(t *testing.T) {
	for turns, want := range map[string][2]string{
		"a tea => items=[tea, 2]":                  {"items=[tea, 2]", "items=[tea, 1]"},
		"a tea => items=":                          {"items=", "items=[tea, 1]"},
		"a tea => asks:way; way=pickup":            {"way=pickup", "way="},
		"a tea for pickup => way=":                 {"way=", "way=pickup"},
		"a tea => !asks:way":                       {"!asks:way", "asks:way"},
		"a tea => intent:sign_in":                  {"intent:sign_in", "intent:order"},
		"a tea => waits:order":                     {"waits:order", "no task that waits"},
		"a tea => did:order":                       {"did:order", "no call of a handler"},
		"a tea => with:way=pickup":                 {"with:way=pickup", "no call of a handler"},
		"a tea => read_back":                       {"read_back", "greet; recap; request"},
		"a tea => choice:yes":                      {"choice:yes", "choice:pickup; choice:courier"},
		"@press yes =>":                            {"choice:yes", "no choices"},
		"a tea for pickup =>\nyes => ask_more":     {"no call of a handler", "did:order"},
		"a tea for pickup =>\nyes => !did:order":   {"!did:order", "did:order"},
		"a tea for pickup =>\nyes => with:way=any": {"with:way=any", "with:way=pickup"},
	} {
		report := testenv.Must(play(t.Context(), "kiosk: sound\nhello => greet\n\nkiosk: spoilt\n"+turns+"\nbye => greet\n"))
		if len(report.Failures) != 1 {
			t.Fatalf("%s:\n%s", turns, report)
		}
		f := report.Failures[0]
		testenv.Equal(t, want, [2]string{f.Expected, f.Got})
		testenv.Equal(t, 5+strings.Count(turns, "\n"), f.Line)
	}
}

func TestAFailureNamesItsFileAndSaysWhy(t *testing.T) {
	path := testenv.Write(t, "bad.txt", "kiosk: a slip\na tea with lemon => says:lemon\n")
	report := testenv.Must(script.Play(t.Context(), kiosk, testenv.Must(script.Load(filepath.Dir(path)))))
	for _, want := range []string{path + ":2: a slip", "expected: says:lemon", `unread  "lemon"`, "0 of 1 conversations passed"} {
		if !strings.Contains(report.String(), want) {
			t.Errorf("no %q in\n%s", want, report)
		}
	}
}

func TestStepsThatNoConversationReaches(t *testing.T) {
	report := testenv.Must(play(t.Context(), "kiosk: pickup\na tea for pickup =>\nyes => did:order\nclose my account =>"))
	want := []string{"sign_in: call check_pin", "order: collect address", "close_account: confirm", "close_account: do close_account"}
	testenv.Equal(t, map[string][]string{"kiosk": want}, report.Unreached)
}

// A misspelt name would otherwise hold whenever it is negated.
func TestWhatCannotBeCheckedIsAnError(t *testing.T) {
	for line, cause := range map[string]string{
		"hi => !clarfy": `"clarify"`, "hi => !ask:way": `"asks"`, "hi => !asks:wya": `"way"`, "hi => !did:odrer": `"order"`,
		"hi => !wya=pickup": `"way"`, "hi => !way=drone": "drone", "hi => !day=tomorrow": "tomorrow", "hi => says:": "after the colon",
		"hi => !with:way": "slot=value", "hi => !items=[tea]": "[product, quantity]", "hi => !items=tea": "[product, quantity]",
		"hi -> greet": `"=>"`, "hi -> asks:way": `"=>"`, "@press yes": `"=>"`, "@wiat 5m": `"@wait"`, "@wait soon": "20m",
		"@clock Monday": "2027-03-15 19:30", "@clock 2027-03-15 19:30 Mars/Olympus": "Mars", "@lang": "language",
		"@call prize fails": `"price"`, "@call price retruns 1": `"returns"`, "@call price returns cheap": "cheap",
		"@call price passes": "must return", "@call check_pin returns 1": "fills no slot", "@call price runs": "no stub",
		"@call check_pin refuses pni: No.": `"pin"`, "@handler order fails badly": "badly",
	} {
		_, err := play(t.Context(), "kiosk: title\n"+line+"\nhi =>")
		testenv.WantError(t, err, "line", "2:", cause)
	}
	for text, cause := range map[string]string{
		"": "no conversation", "hi =>": "before the first turn", "kiosk: empty\n@wait 1m": "does not end with a turn",
		"kiosk: a\n@handler odrer fails\nhi =>": `"order"`,
	} {
		_, err := play(t.Context(), text)
		testenv.WantError(t, err, cause)
	}
}

func TestAFileAsPeopleSaveIt(t *testing.T) {
	const text = "\ufeff# a note\r\n  kiosk : title\r\n\r\n@WAIT 1h 5m\r\n\ta tea=>Asks: way ;way = ; RECAP;\r\n#no =>\r\n"
	report := testenv.Must(play(t.Context(), text))
	testenv.Equal(t, []script.Failure{}, report.Failures)
}

func TestADraftOfAStoredDialogPassesAndHasNothingSensitive(t *testing.T) {
	d, opts, _ := kiosk(t.Context(), script.Conversation{}, nil)
	opts.Handlers = map[string]bot.Handler{"": func(context.Context, bot.Task) (bot.Result, error) { return bot.Result{}, nil }}
	p := testenv.Must(testenv.Must(bot.New(t.Context(), d, &opts)).Pipeline(nil))
	var id string
	for _, text := range []string{"two teas to 88 Harbour Road", "yes", "close my account", "7391", "yes"} {
		id = testenv.Must(p.Call(t.Context(), pipeline.Request{User: "u", Text: text})).DialogID
	}
	stored := testenv.Must(store.ExportDialog(t.Context(), p.Store(), id))
	for i := range stored.Turns {
		stored.Turns[i].Time = time.Date(2027, 5, 3, 12, 2*(i/8), 30, 0, time.UTC)
	}
	opt := &script.DraftOptions{StandIns: map[string]string{"pin": "7391"}, Zone: time.FixedZone("", 3600)}
	draft := testenv.Must(script.Draft(t.Context(), kiosk, "kiosk", stored, opt))
	var lines []string
	for line := range strings.Lines(draft) {
		if !strings.HasPrefix(line, "# bot: ") {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	testenv.Equal(t, []string{
		"kiosk: dialog " + id,
		"@clock 2027-05-03 13:00 +01:00",
		"two teas to 4 Mill Lane, flat 2 => intent:order; items=[tea, 2]; way=courier; address=4 Mill Lane, flat 2; read_back",
		"yes => did:order; with:items=[tea, 2]; with:way=courier; with:address=4 Mill Lane, flat 2; with:total=2.00 USD",
		"close my account => intent:sign_in; asks:pin",
		"7391 => intent:close_account; read_back",
		"@wait 2m",
		"yes => did:close_account",
	}, lines)
	testenv.Equal(t, []script.Failure{}, testenv.Must(play(t.Context(), draft)).Failures)

	bare := testenv.Must(script.Draft(t.Context(), kiosk, "kiosk", stored, nil))
	if strings.Contains(draft+bare, "Harbour") || strings.Contains(bare, "7391") || !strings.Contains(bare, "no stand-in") {
		t.Error(draft + bare)
	}
}

func TestAUsersTextStaysTextInADraft(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a tea", " ", "\n", "=>", "; ", `"`, `\`, "#", "@wait 1m", "kiosk: x", "[", "]", "to 3 Elm Road", "yes", "***", "\u2028", "茶"})
	text := rapid.Map(rapid.SliceOfN(pieces, 0, 5), func(parts []string) string { return strings.Join(parts, "") })
	rapid.Check(t, func(r *rapid.T) {
		var d dialog.Dialog
		for _, said := range rapid.SliceOfN(text, 1, 3).Draw(r, "texts") {
			d.Turns = append(d.Turns, dialog.LabelledTurn{Turn: dialog.UserTurn(said)}, dialog.LabelledTurn{Turn: dialog.SystemTurn(said)})
		}
		draft := testenv.Must(script.Draft(t.Context(), kiosk, "kiosk", d, nil))
		if report, err := play(t.Context(), draft); err != nil || report.Played != 1 || len(report.Failures) > 0 {
			r.Fatalf("%v\n%s\n%s", err, draft, report)
		}
	})
}
