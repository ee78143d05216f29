package verdict_test

import (
	"go/build"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/connector/bottest/internal/verdict"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestItSharesNoCodeWithABot(t *testing.T) {
	for _, path := range testenv.Must(build.ImportDir(".", 0)).Imports {
		if strings.Contains(path, ".") {
			t.Errorf("it imports %s", path)
		}
	}
}

func TestValues(t *testing.T) {
	split := func(text string) []string { return strings.FieldsFunc(text, func(r rune) bool { return r == '|' }) }
	for _, c := range []struct {
		have, want string
		order      verdict.Order
		ofRow, ok  bool
	}{
		{"ham|egg", "egg|ham", verdict.Unordered, false, true},
		{"ham|egg", "egg", verdict.Unordered, false, false},
		{"ham|egg", "egg", verdict.Unordered, true, true},
		{"egg", "ham|egg", verdict.Unordered, true, false},
		{"", "egg", verdict.Unordered, true, false},
		{"egg", "", verdict.Unordered, false, false},
		{"Tom", "tom", verdict.Unordered, false, false},
		{"10", ">9", verdict.ByNumber, true, true},
		{"9", ">9", verdict.ByNumber, true, false},
		{"9", ">=9|<10", verdict.ByNumber, true, true},
		{"10", ">=9|<10", verdict.ByNumber, true, false},
		{"2.0", "2", verdict.ByNumber, false, true},
		{">=2", "2", verdict.ByNumber, false, false},
		{"NaN", "<2", verdict.ByNumber, false, false},
		{"50.00 EUR", "50.00 USD", verdict.ByNumber, false, false},
		{"50.01 USD", "50.00 USD", verdict.ByNumber, false, false},
		{"09:30", "<=10:00", verdict.BySpelling, true, true},
		{"2027-03-02", "2027-03-01", verdict.BySpelling, true, false},
	} {
		goal := verdict.Goal{Wishes: []verdict.Wish{{Slot: "x", Allowed: [][]string{split(c.want)}, OfRow: c.ofRow, Order: c.order}}}
		values := verdict.Values{"x": split(c.have)}
		if f := goal.Compare(verdict.Act{Row: values, Values: values}); (f.Kind == verdict.Right) != c.ok {
			t.Errorf("%+v: %+v", c, f)
		}
	}
}

func TestLinesAreComparedAsAmountsOfEachKind(t *testing.T) {
	line := func(count, name string) verdict.Values { return verdict.Values{"count": {count}, "name": {name}} }
	goal := verdict.Goal{Lines: []verdict.Values{line("2", "tea"), line("1", "cake")}, Counter: "count"}
	for _, c := range []struct {
		want  verdict.Kind
		lines []verdict.Values
	}{
		{verdict.Right, []verdict.Values{line("1", "tea"), line("1", "cake"), line("1", "tea")}},
		{verdict.WrongValue, []verdict.Values{line("1", "tea"), line("2", "cake")}},
		{verdict.WrongValue, []verdict.Values{line("2", "tea")}},
		{verdict.WrongValue, []verdict.Values{line("2", "tea"), line("1", "cake"), line("1", "pie")}},
	} {
		testenv.Equal(t, c.want, goal.Compare(verdict.Act{Lines: c.lines}).Kind)
	}
}
