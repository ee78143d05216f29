package ontology_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"net/netip"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/internal/testkit/arbitrary"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

func TestValueKeepsItsFormsApart(t *testing.T) {
	forms := map[string]ontology.Value{
		`null`: {}, `"dontcare"`: ontology.DontCare(), `[]`: ontology.Of(), `[""]`: ontology.Of(""),
		`["dontcare"]`: ontology.Of("dontcare"), `["a","b"]`: ontology.Of("a", "b"), `["b","a"]`: ontology.Of("b", "a"),
	}
	seen := map[ontology.Value]bool{}
	for want, v := range forms {
		if got := string(testenv.Must(json.Marshal(v))); got != want || seen[v] {
			t.Errorf("JSON is %s, want %s; equal to another form: %t", got, want, seen[v])
		}
		seen[v] = true
	}
	var v ontology.Value
	testenv.WantError(t, json.Unmarshal([]byte(`"thai"`), &v), "thai", "list")
}

func TestValueSurvivesJSON(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		items := rapid.SliceOf(rapid.String()).Draw(t, "items")
		testenv.Equal(t, items, ontology.Of(items...).Items(), cmpopts.EquateEmpty())
		want, got := arbitrary.Value().Draw(t, "value"), ontology.Of("stale")
		testenv.OK(t, json.Unmarshal(testenv.Must(json.Marshal(want)), &got))
		testenv.Equal(t, want, got)
	})
}

func roundTrip[T any](t *testing.T, s ontology.Typed[T], v T, stored ...string) {
	t.Helper()
	testenv.Equal(t, ontology.Of(stored...), s.Encode(v))
	testenv.Equal(t, v, testenv.Must(s.Decode(ontology.Of(stored...))), gocmp.Comparer(func(a, b netip.Addr) bool { return a == b }))
}

func TestTypedSlots(t *testing.T) {
	type size string
	b := ontology.NewBuilder("shop")
	cup, count := ontology.Enum[size](b, "cup", "small", "large"), ontology.Number(b, "count", 1, 9)
	weight, gift := ontology.Number(b, "weight", 0, math.Inf(1)), ontology.Bool(b, "gift")
	note, order := ontology.Text(b, "note"), ontology.Pattern(b, "order", `[A-Z]\d{3}`)
	day, at := ontology.Date(b, "day"), ontology.TimeOfDay(b, "at")
	extras, floors := ontology.Set(b, "extras", "milk", "ice"), ontology.Multi(b, ontology.Number(b, "floors", 0, 5))
	till := ontology.Custom(b, "till", ontology.Codec[netip.Addr]{Format: netip.Addr.String, Parse: netip.ParseAddr})
	testenv.Must(b.Build())

	roundTrip(t, cup, "large", "large")
	roundTrip(t, count, 9, "9")
	roundTrip(t, weight, 0.25, "0.25")
	roundTrip(t, gift, false, "false")
	roundTrip(t, note, "dontcare", "dontcare")
	roundTrip(t, order, "K204", "K204")
	roundTrip(t, day, ontology.Day{Year: 2028, Month: time.February, Day: 29}, "2028-02-29")
	roundTrip(t, at, ontology.Clock{Hour: 7, Minute: 5}, "07:05")
	roundTrip(t, extras, []string{"ice", "milk"}, "ice", "milk")
	roundTrip(t, floors, []int{0, 5}, "0", "5")
	roundTrip(t, till, netip.MustParseAddr("192.0.2.7"), "192.0.2.7")
	roundTrip(t, ontology.Ranges(at), ontology.Above(ontology.Clock{Hour: 15}), ">15:00")
	roundTrip(t, ontology.Ranges(count), ontology.Between(2, 4), ">=2", "<=4")

	for _, c := range []struct {
		slot  ontology.Slot
		items []string
		cause string
	}{
		{cup, []string{"larg"}, `"large"`},
		{cup, []string{"small", "large"}, "shop/cup"},
		{count, []string{"10"}, "9"},
		{count, []string{"2.5"}, "2.5"},
		{count, []string{">=4", "<=2"}, "shop/count"},
		{weight, []string{"NaN"}, "NaN"},
		{gift, []string{"maybe"}, "maybe"},
		{order, []string{"K2045"}, "K2045"},
		{day, []string{"2027-02-29"}, "2027-02-29"},
		{at, []string{"24:00"}, "24:00"},
		{extras, []string{"milk", "jam"}, "jam"},
		{till, []string{"front"}, "front"},
		{ontology.Typed[int]{}, []string{"1"}, ""},
	} {
		t.Run(fmt.Sprint(c.slot.Key(), c.items), func(t *testing.T) {
			testenv.WantError(t, c.slot.Check(ontology.Of(c.items...)), c.cause)
		})
	}
}

func TestRangeContains(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v, bound := rapid.IntRange(0, 4).Draw(t, "v"), rapid.IntRange(0, 4).Draw(t, "bound")
		in := func(r ontology.Range[int]) bool { return r.Contains(v, cmp.Compare) }
		testenv.Equal(t, []bool{v > bound, v >= bound, v < bound, v <= bound, v >= 1 && v <= bound, true}, []bool{
			in(ontology.Above(bound)), in(ontology.AtLeast(bound)), in(ontology.Below(bound)), in(ontology.AtMost(bound)),
			in(ontology.Between(1, bound)), in(ontology.Range[int]{}),
		})
	})
}

func TestBuildNamesFaults(t *testing.T) {
	for cause, declare := range map[string]func(*ontology.Builder){
		"no slots":       func(*ontology.Builder) {},
		"given twice":    func(b *ontology.Builder) { ontology.Bool(b, "x"); ontology.Text(b, "x") },
		"needs a name":   func(b *ontology.Builder) { ontology.Bool(b, " ") },
		"built-in":       func(b *ontology.Builder) { ontology.Bool(b, "#need") },
		"shop/empty":     func(b *ontology.Builder) { ontology.Enum[string](b, "empty") },
		"shop/backwards": func(b *ontology.Builder) { ontology.Number(b, "backwards", 5, 1) },
		"shop/code":      func(b *ontology.Builder) { ontology.Pattern(b, "code", "(") },
		"examples":       func(b *ontology.Builder) { ontology.Pattern(b, "code", `\d+`, "abc") },
		"shop/codec":     func(b *ontology.Builder) { ontology.Custom(b, "codec", ontology.Codec[int]{}) },
		"wording": func(b *ontology.Builder) {
			ontology.AddSynonyms(b, ontology.Enum(b, "cup", "small"), "tall", "en", "big")
		},
		`"colour"`: func(b *ontology.Builder) {
			ontology.Text(b, "colour")
			b.AddIntent(ontology.Intent{Name: "buy", Required: []string{"color"}})
		},
	} {
		t.Run(cause, func(t *testing.T) {
			b := ontology.NewBuilder("shop")
			declare(b)
			_, err := b.Build()
			testenv.WantError(t, err, cause)
		})
	}
}

func TestBuiltDomainIsDetached(t *testing.T) {
	b := ontology.NewBuilder("shop")
	cup := ontology.Enum(b, "cup", "small")
	d := testenv.Must(b.Build())
	b.AddNames(cup, "en", "size")
	ontology.Bool(b, "gift")
	if len(d.Slots()) != 1 || len(d.Slots()[0].Info().Wording) > 0 {
		t.Errorf("the domain changed with its builder: %d slots, wording %v", len(d.Slots()), d.Slots()[0].Info().Wording)
	}
	testenv.WantError(t, ontology.Domains{d, d}.Check(), "two domains", "shop")
}

func TestAValuesJSONIsThatOfItsItems(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		items := rapid.SliceOfN(rapid.OneOf(rapid.String(), rapid.StringMatching(`[a",\\\[\]< ]{0,5}`)), 1, 2).Draw(t, "items")
		var read ontology.Value
		testenv.OK(t, json.Unmarshal(testenv.Must(json.Marshal(items)), &read))
		testenv.Equal(t, ontology.Of(items...), read)
		var written []string
		testenv.OK(t, json.Unmarshal(testenv.Must(json.Marshal(read)), &written))
		testenv.Equal(t, read.Items(), written)
	})
}
