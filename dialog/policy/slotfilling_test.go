package policy_test

import (
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/policy"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

func cafes() (ontology.Domain, *ontology.Table) {
	d := testenv.Must(ontology.Read(strings.NewReader(`
name: c
slots: [{name: area, values: [east, west]}, {name: drink, values: [tea, cocoa]}, {name: seats, kind: integer, role: requestable}]
intents: [{name: near, required: [area], optional: [drink]}]`), nil))[0]
	return d, testenv.Must(ontology.ReadTable(strings.NewReader("id,area,drink,seats\nA,east,tea,9\nB,west,tea,20\nC,west,cocoa,4\n"), d, nil))
}

func key(slot string) ontology.Key { return ontology.Key{Domain: "c", Slot: slot} }

func belief(east, cocoa float64) dialog.Belief {
	return dialog.Belief{Candidates: map[ontology.Key][]dialog.Candidate{
		key("area"): {{Value: ontology.Of("east"), Score: east}}, key("drink"): {{Value: ontology.Of("cocoa"), Score: cocoa}},
	}}
}

func TestDecisions(t *testing.T) {
	d, db := cafes()
	east, plain := dialog.Frame{}.With(key("area"), ontology.Of("east")), policy.SlotFillingOptions{}
	asking := east.With(key("drink"), ontology.DontCare())
	asking.Requested = []ontology.Key{key("seats")}
	for _, c := range []struct {
		state dialog.State
		opts  policy.SlotFillingOptions
		want  string
	}{
		{dialog.Frame{}, plain, "request(area)"},
		{belief(0.2, 0.19), plain, "request(drink)"},
		{belief(0.6, 0.59), plain, "implicit_confirm(area=east) explicit_confirm(drink=cocoa)"},
		{belief(0.95, 0.94), plain, "implicit_confirm(drink=cocoa) query(area=east; drink=cocoa; #default)"},
		{asking, plain, "query(area=east; drink=(don't care); seats)"},
		{east.WithIntent("c", "near"), plain, "query(area=east; #default)"},
		{east, policy.SlotFillingOptions{AskIntent: true}, "request(#purpose)"},
		{east, policy.SlotFillingOptions{EarlyAnswer: 1, Database: db}, "query(area=east; #default)"},
		{east.With(key("area"), ontology.Of("west")), policy.SlotFillingOptions{EarlyAnswer: 1, Database: db}, "request(drink)"},
		{east, policy.SlotFillingOptions{Repairs: policy.Repairs{AskRephrase: 1}}, "ask_rephrase()"},
	} {
		actions := testenv.Must(testenv.Must(policy.NewSlotFilling(d, &c.opts)).Decide(t.Context(), dialog.Situation{State: c.state, Last: dialog.UserTurn("…")}))
		testenv.Equal(t, c.want, strings.ReplaceAll(actions.String(), "c/", ""))
	}
}

func TestSearcherMarksTheNearestRow(t *testing.T) {
	_, db := cafes()
	query := dialog.NewAction(dialog.ActQuery,
		dialog.Arg{Key: key("area"), Value: ontology.Of("east"), Role: dialog.RoleConstraint},
		dialog.Arg{Key: key("drink"), Value: ontology.Of("cocoa"), Role: dialog.RoleConstraint},
		dialog.Arg{Key: key("seats"), Role: dialog.RoleGoal})
	for nearest, want := range map[bool]string{false: "kb_return(area=east; drink=cocoa)", true: "kb_return(area=east; drink=cocoa; seats=9; #nearest=true)"} {
		answer := testenv.Must(policy.Searcher{Database: db, Nearest: nearest}.Answer(t.Context(), query, 0))
		testenv.Equal(t, want, strings.ReplaceAll(dialog.Actions{answer}.String(), "c/", ""))
	}
}

func TestTellsAResultThatTheStateDoesNotKeep(t *testing.T) {
	d, _ := cafes()
	result := dialog.NewAction(dialog.ActKBReturn, dialog.Arg{Key: key("seats"), Value: ontology.Of("9"), Role: dialog.RoleGoal})
	s := dialog.Situation{State: dialog.Frame{}, Last: dialog.Turn{Speaker: dialog.Tool, Actions: dialog.Actions{result}}}
	testenv.Equal(t, "inform(c/seats=9) request(c/#happy)", testenv.Must(testenv.Must(policy.NewSlotFilling(d, nil)).Decide(t.Context(), s)).String())
}
