package ontology_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/ontology/builtin"
)

const spaFile = `
name: spa
slots:
  - {name: room, values: [steam, salt], role: [constraint, requestable], wording: {zh: {names: [房间], values: {salt: [盐房]}}}}
  - {name: extras, kind: set, values: [robe, tea]}
  - {name: guests, kind: integer, min: 1, max: 8}
  - {name: floor, kind: integer, values: [1, 3]}
  - {name: hours, kind: number, min: -2, max: 6}
  - {name: private, kind: bool}
  - {name: day, kind: date}
  - {name: time, kind: time}
  - {name: name, role: supplied, examples: [Ada]}
  - {name: code, role: supplied, pattern: '\pL\d{3}'}
  - {name: fee, role: requestable, description: what it costs}
intents:
  - {name: book, phrases: {en: [come by]}}
`

// strictSchema has the keywords of strict structured output that we use. Any other fails to load.
type strictSchema struct {
	Type, Description, Pattern string
	AnyOf                      []*strictSchema
	Enum, Required             []string
	Items                      *strictSchema
	MinItems, MaxItems         int
	Properties                 map[string]*strictSchema
	AdditionalProperties       *bool
}

// strictSchemaOf also holds the schema to the published rules and limits.
func strictSchemaOf(t testenv.T, domains ...ontology.Domain) *strictSchema {
	t.Helper()
	dec, root := json.NewDecoder(bytes.NewReader(testenv.Must(ontology.JSONSchema(domains)))), &strictSchema{}
	dec.DisallowUnknownFields()
	testenv.OK(t, dec.Decode(root))
	testenv.Equal(t, "object", root.Type)
	values, text := 0, 0
	for todo := []*strictSchema{root}; len(todo) > 0; todo = todo[1:] {
		s := todo[0]
		listed := strings.Join(s.Enum, "")
		values, text = values+len(s.Enum), text+len(listed)+len(strings.Join(s.Required, ""))
		if len(s.Enum) > 250 && len(listed) > 15000 || strings.ContainsAny(listed, "\"\n") || (s.Type == "") == (s.AnyOf == nil) {
			t.Errorf("an endpoint would refuse %.200v", *s)
		}
		if s.Type == "object" {
			testenv.Equal(t, new(false), s.AdditionalProperties)
			testenv.Equal(t, slices.Sorted(maps.Keys(s.Properties)), slices.Sorted(slices.Values(s.Required)))
		}
		if todo = slices.AppendSeq(append(todo, s.AnyOf...), maps.Values(s.Properties)); s.Type == "array" {
			todo = append(todo, s.Items)
		}
	}
	if values > 1000 || text > 120000 {
		t.Errorf("the schema lists %d values in %d bytes", values, text)
	}
	return root
}

func (s *strictSchema) accepts(data json.RawMessage) bool {
	if s.AnyOf != nil {
		return slices.ContainsFunc(s.AnyOf, func(option *strictSchema) bool { return option.accepts(data) })
	}
	if string(data) == "null" {
		return s.Type == "null"
	}
	var text string
	if json.Unmarshal(data, &text) == nil {
		return s.Type == "string" && (s.Enum == nil || slices.Contains(s.Enum, text)) && regexp.MustCompile(s.Pattern).MatchString(text)
	}
	var items []json.RawMessage
	return s.Type == "array" && json.Unmarshal(data, &items) == nil && len(items) >= s.MinItems && (s.MaxItems == 0 || len(items) <= s.MaxItems) &&
		!slices.ContainsFunc(items, func(item json.RawMessage) bool { return !s.Items.accepts(item) })
}

func spa() ontology.Domain { return testenv.Must(ontology.Read(strings.NewReader(spaFile), nil))[0] }

func TestJSONSchemaFields(t *testing.T) {
	root := strictSchemaOf(t, spa()).Properties["spa"]
	slots := root.Properties["slots"]
	testenv.Equal(t, []string{"intent", "slots", "requested"}, root.Required)
	testenv.Equal(t, strings.Fields("room extras guests floor hours private day time name code"), slots.Required)
	fields := maps.Clone(slots.Properties)
	maps.Copy(fields, root.Properties)
	for field, c := range map[string]struct{ good, bad, described string }{
		"intent":    {`null "book"`, `"cancel" ["book"]`, "come by"},
		"requested": {`[] ["fee","room"]`, `null ["day"]`, "what it costs"},
		"room":      {`null "dontcare" ["salt"]`, `"salt" [] ["ice"] ["salt","steam"] [">salt"]`, "salt (盐房)"},
		"extras":    {`[] ["robe","tea"]`, `["robe","ice"]`, ""},
		"guests":    {`["2"] [">=2","<5"]`, `[2] ["two"] ["02"] ["2.5"] ["2","3"] [">1",">2","<5"]`, "Maximum: 8"},
		"floor":     {`["3"] [">2"]`, `["2"]`, ""},
		"hours":     {`["-0.5"] ["<=2"]`, `["1.50"] ["1e3"]`, ""},
		"private":   {`["false"]`, `["no"] [true]`, ""},
		"day":       {`["2027-03-14"] [">2027-03-14"]`, `["2027-13-01"] ["tomorrow"]`, "YYYY-MM-DD"},
		"time":      {`["23:59"] [">15:00","<=17:00"]`, `["24:00"] ["3:00"]`, "HH:MM"},
		"name":      {`["dontcare"]`, `"Ada"`, "Ada"},
		"code":      {`["é123"]`, `["a123","b123"]`, `\pL\d{3}`},
	} {
		for want, texts := range map[bool]string{true: c.good, false: c.bad} {
			for text := range strings.FieldsSeq(texts) {
				if fields[field].accepts([]byte(text)) != want {
					t.Errorf("%s: accepting %s is not %v", field, text, want)
				}
			}
		}
		if got := fields[field].Description; !strings.Contains(got, c.described) {
			t.Errorf("%s: the description %q lacks %q", field, got, c.described)
		}
	}
}

func TestJSONSchemaAcceptsWhatSlotsAccept(t *testing.T) {
	domains := ontology.Domains{spa()}
	for _, name := range builtin.Names() {
		domains = append(domains, testenv.Must(builtin.Load(name)))
	}
	root := strictSchemaOf(t, domains...)
	slots := slices.DeleteFunc(slices.Collect(domains.Slots()), func(s ontology.Slot) bool { return !s.Info().Role.Informable() })
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for _, s := range slots {
			v := testenv.Must(ontology.DrawValue(s, random, ontology.Day{Year: 2027, Month: 3, Day: 14}))
			if s.Info().Kind.Ordered() && random.IntN(2) == 0 {
				v = ontology.Of(">=" + v.Items()[0])
			}
			if !root.Properties[s.Key().Domain].Properties["slots"].Properties[s.Key().Slot].accepts(testenv.Must(json.Marshal(v))) {
				t.Errorf("%s: the schema refuses %s", s.Key(), v)
			}
		}
	})
}

func TestJSONSchemaDescribesListsOverTheLimits(t *testing.T) {
	numbered := func(count, width int) (values []string) {
		for i := range count {
			values = append(values, fmt.Sprintf("%0*d", width, i))
		}
		return values
	}
	for name, values := range map[string][]string{
		"many": numbered(1000, 3), "long list": numbered(251, 60), "long values": numbered(200, 600), "quotes": {`12" pizza`},
	} {
		t.Run(name, func(t *testing.T) {
			b := ontology.NewBuilder("shop")
			ontology.Enum(b, "item", values...)
			ontology.Enum(b, "size", "S", "M")
			shop := strictSchemaOf(t, testenv.Must(b.Build())).Properties["shop"]
			testenv.Equal(t, []string{"slots"}, shop.Required)
			items := func(slot string) *strictSchema { return shop.Properties["slots"].Properties[slot].AnyOf[2].Items }
			testenv.Equal(t, []string{"S", "M"}, items("size").Enum)
			if got := items("item"); got.Enum != nil || !strings.Contains(got.Description, fmt.Sprintf("%q", values[0])) {
				t.Errorf("the items are %.200v", *got)
			}
		})
	}
}

func TestJSONSchemaRefuses(t *testing.T) {
	_, err := ontology.JSONSchema(ontology.Domains{spa(), spa()})
	testenv.WantError(t, err, "spa")
	b := ontology.NewBuilder("wide")
	ontology.Text(b, strings.Repeat("n", 120000))
	_, err = ontology.JSONSchema(ontology.Domains{testenv.Must(b.Build())})
	testenv.WantError(t, err, "structured output allows")
}

func ExampleJSONSchema() {
	b := ontology.NewBuilder("shop")
	b.SetRole(ontology.Requestable, ontology.Text(b, "price"))
	schema, err := ontology.JSONSchema(ontology.Domains{testenv.Must(b.Build())})
	fmt.Println(string(schema), err)
	// Output:
	// {"type":"object","properties":{"shop":{"type":"object","properties":{"requested":{"type":"array","description":"What the user's last turn asks to be told. price","items":{"type":"string","enum":["price"]},"maxItems":1}},"required":["requested"],"additionalProperties":false}},"required":["shop"],"additionalProperties":false} <nil>
}
