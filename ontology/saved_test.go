package ontology_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

func TestVersion1TableOpensWhole(t *testing.T) {
	rows := testenv.Must(rowsOf(t, string(testenv.Must(os.ReadFile("testdata/v1/rooms.csv")))))
	testenv.Equal(t, "[{A1 map[extras:bath, desk floor:1 rate:80.5 room_type:single]} {B2 map[extras:view floor:10 room_type:Double]}]", fmt.Sprint(rows))
}

// column reads a table with the one slot g, and returns its values.
func column(t *testing.T, slot, file string) (string, error) {
	table, err := ontology.ReadTable(strings.NewReader(file), testenv.Must(read("name: x\nslots: [{name: g, " + slot + "}]"))[0], nil)
	if err != nil {
		return "", err
	}
	var values []string
	for _, row := range testenv.Must(table.Lookup(t.Context(), ontology.Query{})) {
		values = append(values, strings.Join(row.Values["g"].Items(), "+"))
	}
	return strings.Join(values, " "), nil
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	for _, c := range [][3]string{
		{"values: [A, A-, -1, 1, 1-2, 12, walk-in]", "g\na-\na\n-1\n1\n1-2\n12\nWalk in", "A- A -1 1 1-2 12 walk-in"},
		{"kind: number", "id;g\n1;1 234,5\n2;1'000\n3;１，２３４．５\n4;- 5", "1234.5 1000 1234.5 -5"},
		{"kind: number", "id\tg\n1\t1.500\n2\t2.5", "1.5 2.5"},
		{"kind: number, multi: true", "id;g\n1;1,5|2,5\n2;3, 4", "1.5+2.5 3+4"},
		{"kind: text", "[Export 2027]\nid,g\n1,a", "a"},
		{"kind: text", "id,g\r1,\"a\nb\"\r2,c\r", "a\nb c"},
		{"kind: text", "id，g\n1，a", "a"},
		{"kind: text", "\uFEFFid,g\n1,a\n\uFEFFid,g\n2,b", "a b"},
	} {
		got, err := column(t, c[0], c[1])
		testenv.OK(t, err)
		testenv.Equal(t, c[2], got)
	}
}

func TestCellsAreNeverGuessed(t *testing.T) {
	for _, c := range [][3]string{
		{"values: [A+, A-]", "g\nA", `unknown value "A"`},
		{"values: [-1, 2]", "g\n1", `unknown value "1"`},
		{"values: [1-2, 3-4]", "g\n12", `unknown value "12"`},
		{"kind: number", "g\n1 2", `found "1 2"`},
		{"kind: number", "g\n10²", `found "10²"`},
		{"kind: number, multi: true", "id;g\n1;1,5", "decimal comma or several items"},
	} {
		_, err := column(t, c[0], c[1])
		testenv.WantError(t, err, "line 2", c[2])
	}
}

const cafe = `name: café
greeting: {en: Hello, zh-CN: 你好}
slots:
  - {name: día, kind: date, wording: {zh: {names: [日期]}}}
  - {name: code, pattern: 'é\d', examples: [é1]}
intents:
  - {name: book, optional: [día], defaults: {día: 2027-03-14}, phrases: {zh: [你好，我要预约]}}
`

func TestDomainsAsPeopleTypeThem(t *testing.T) {
	want := written(t, testenv.Must(read(cafe)))
	for _, file := range []string{
		norm.NFD.String(cafe),
		strings.NewReplacer("en:", "EN:", "zh-CN", "zh_CN", "zh:", "ZH:").Replace(cafe),
		strings.Replace(cafe, "2027-03-14", "14.03.2027", 1),
	} {
		testenv.Equal(t, want, written(t, testenv.Must(read(file))))
	}
	for slot, cause := range map[string]string{
		"{name: a, values: [红，绿，蓝]}":                           "one item or several",
		"name: a\n  values: red, green":                        "one item or several",
		"{name: a, values: [“red”, “green”]}":                  "curly quotes",
		"{name: a, wording: {en: {names: b}, EN: {names: c}}}": "given twice",
		"name：a": "full-width colon",
	} {
		_, err := read("name: x\nslots:\n- " + slot)
		testenv.WantError(t, err, cause)
	}
	testenv.Equal(t, []string{"Oslo, Norway"}, testenv.Must(read(`{name: x, slots: [{name: a, values: ["Oslo, Norway"]}]}`))[0].Slots()[0].Values())
	_, err := read(strings.Replace(cafe, "2027-03-14", "01/02/2027", 1))
	testenv.WantError(t, err, "defaults", "day or the month first")
}

func TestSlipsInYAMLAreNamedWithTheirLine(t *testing.T) {
	const answer = "answers:\n- {name: a, questions: {en: [Where]}, text: "
	for rest, causes := range map[string][]string{
		answer + "{en: We are at 4 Mill Lane, Leeds}}":                        {"line 4", "comma", `"Leeds"`},
		answer + "{en: Fri: 9 to 5}}":                                         {"line 4"},
		answer + "{en: 'Open late', Sat: closed}}":                            {"line 4", `"Sat" is no language`},
		"- {name: b, description: Cut, wash and dry}":                         {"line 3", "comma", "wash and dry"},
		"- {name: b, kind: integer, max: 1,000}":                              {"line 3", "comma"},
		"- {name: b, values: [900, 1,500]}":                                   {"line 3", "comma", `"500"`},
		"- {name: b, values: [$1,000]}":                                       {"line 3", "comma"},
		"templates: {en: {system.bye: [Thanks, see you.]}}":                   {"line 3", "comma", "see you."},
		"- name: b\n  values:\n    red\n    green":                            {"line 4", "several lines"},
		"- name: b\n  values:\n    -red\n    -green":                          {"line 4", "several lines"},
		"- name: b\n  values:\n  - red\n    - green\n  - blue":                {"line 5", "several lines"},
		"- name: b\n  values:\n  - red\n    green":                            {"line 5", "several lines"},
		"- name: b\n  values: |\n    red\n    green":                          {"line 4", "several lines"},
		"- name: b\n  values: [red\n    green]":                               {"line 4", "several lines"},
		"- name: b\n  values: red; green":                                     {"line 4", "one item or several"},
		"intents:\n- name: b\n  phrases:\n    en:\n      book\n      reserve": {"line 6", "several lines"},
		"description: Unit #4":                                                {"line 3", "#4", "comment"},
		"lang: English":                                                       {"line 3", `"English" is no language`},
		"lang: eng":                                                           {"line 3", "no language"},
		"greeting: {cn: 你好}":                                                  {"line 3", `"cn" is no language`},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			_, err := read(strings.ReplaceAll("name: x\nslots:\n"+rest, "\n", newline))
			testenv.WantError(t, err, causes...)
		}
	}
}

func TestYAMLThatOnlyLooksLikeASlip(t *testing.T) {
	long := strings.Repeat("long ", 14)
	d := testenv.Must(read(`name: x  #1 of 2
description: A text that goes on
  in the next line # 4
templates:
  en:
    system.bye: |
      Goodbye.
      Come again.
greeting: {en: "Hi, there", yue: 你好, x-pirate: Ahoy, zh-Hans: 你好}
slots:
- &a {name: a, description: , values: [100,200,300]}
- {<<: *a, name: b}
- name: c
  kind: time
  min: 08:00 #09:00
- name: d
  values:
  - ` + long + `
    value #popular
intents:
- name: e
  phrases:
    en:
    - Book me
      a table`))[0]
	testenv.Equal(t, []string{"100", "200", "300"}, d.Slots()[1].Values())
	testenv.Equal(t, []string{long + "value"}, d.Slots()[3].Values())
	testenv.Equal(t, []string{"Book me a table"}, d.Info().Intents[0].Phrases["en"])
}

func TestAWrittenDomainOpensWhateverItCallsItsLanguages(t *testing.T) {
	b := ontology.NewBuilder("x")
	b.AddNames(ontology.Text(b, "a"), "pirate", "booty")
	saved := written(t, ontology.Domains{testenv.Must(b.Build())})
	testenv.Equal(t, saved, written(t, testenv.Must(read(saved))))
}
