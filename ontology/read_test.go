package ontology_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

func read(text string) (ontology.Domains, error) { return ontology.Read(strings.NewReader(text), nil) }

func written(t testenv.T, domains ontology.Domains) string {
	var out strings.Builder
	testenv.OK(t, ontology.Write(&out, domains))
	return out.String()
}

func clinicFile() []byte { return testenv.Must(os.ReadFile("testdata/v1/clinic.yaml")) }

func clinicInGo() ontology.Domains {
	b := ontology.NewBuilder("clinic")
	b.SetDescription("Appointments")
	b.SetGreeting("en", "Clinic reception.")
	ward := ontology.Enum(b, "ward", "no", "007", "eyes")
	b.Describe(ward, "Where the visit is")
	b.AddNames(ward, "en", "department")
	ontology.AddSynonyms(b, ward, "eyes", "zh", "眼科")
	b.SetRole(ontology.Constraint|ontology.Requestable, ward)
	ontology.Number(b, "age", 0, 120)
	ontology.Number(b, "weight", 0.5, 300)
	ontology.Bool(b, "urgent")
	b.SetRole(ontology.Supplied, ontology.Text(b, "patient", "Ada Okoye"), ontology.Pattern(b, "phone", `\d{7}`))
	ontology.Date(b, "day")
	b.Declare("time", ontology.SlotInfo{Kind: ontology.KindTime, Min: "08:00", Max: "17:30"})
	ontology.Set(b, "aids", "ramp", "interpreter")
	b.AddIntent(ontology.Intent{Name: "book", Required: []string{"ward", "day"}, Optional: []string{"aids"}, Phrases: map[string][]string{"en": {"see a doctor"}}})
	taxi := ontology.NewBuilder("taxi")
	ontology.Text(taxi, "address")
	return ontology.Domains{testenv.Must(b.Build()), testenv.Must(taxi.Build())}
}

func TestVersion1FileIsTheDomainInGo(t *testing.T) {
	want := written(t, clinicInGo())
	for name, data := range testenv.Encodings(clinicFile()) {
		t.Run(name, func(t *testing.T) {
			testenv.Equal(t, want, written(t, testenv.Must(ontology.Read(bytes.NewReader(data), nil))))
		})
	}
	testenv.Equal(t, want, written(t, testenv.Must(read(want))))
}

func TestBind(t *testing.T) {
	clinic := testenv.Must(read(string(clinicFile())))[0]
	age := testenv.Must(ontology.Bind(clinic, "age", ontology.NumberCodec[uint8]()))
	testenv.Equal(t, uint8(40), testenv.Must(age.Decode(ontology.Of("40"))))
	aids := testenv.Must(ontology.BindMulti(clinic, "aids", ontology.StringCodec[string]()))
	testenv.Equal(t, ontology.Of("ramp"), aids.Encode([]string{"ramp"}))

	_, err := ontology.Bind(clinic, "agee", ontology.NumberCodec[int]())
	testenv.WantError(t, err, `"age"`)
	_, err = ontology.Bind(clinic, "day", ontology.BoolCodec())
	testenv.WantError(t, err, "clinic/day", "date")
	_, err = ontology.Bind(clinic, "weight", ontology.NumberCodec[int]())
	testenv.WantError(t, err, "clinic/weight")
	_, err = ontology.Bind(clinic, "aids", ontology.StringCodec[string]())
	testenv.WantError(t, err, "BindMulti")
}

func TestReadWOZOntology(t *testing.T) {
	d := testenv.Must(read(`{"requestable":["tea","hours"],"informable":{"request":["tea","hours"],"tea":["green","black"],"pot size":["big"]}}`))[0]
	roles := map[string]ontology.Role{}
	for _, s := range d.Slots() {
		roles[s.Key().String()] = s.Info().Role
	}
	testenv.Equal(t, map[string]ontology.Role{
		"woz/tea": ontology.Constraint | ontology.Requestable, "woz/pot size": ontology.Constraint, "woz/hours": ontology.Requestable,
	}, roles)
}

func TestReadNamesFaults(t *testing.T) {
	for text, causes := range map[string][]string{
		"":                            {"empty"},
		"- a":                         {"mapping"},
		"version: 2\nname: a\nnew: 1": {"version 2"},
		"slots: [{name: x}]":          {"name"},
		"name: a\nslot: []":           {"line 2", `"slots"`},
		"name: a\nname: b":            {"line 2", "name"},
		"name: a\nslots:\n- name: x\n  kind: integr":                   {"line 4", "slots[0].kind", `"integer"`},
		"name: a\nslots:\n- name: x\n  kind: date\n  min: today":       {"line 5", "today"},
		"name: a\nslots:\n- name: x\n  values: [p, p]":                 {"line 3", "twice"},
		"name: a\nslots:\n- name: x\n  values: [p, {q: r}]":            {"line 4", "values[1]"},
		"name: a\nslots: [{name: x}]\n---\nname: b":                    {"document"},
		"{\"name\": \"a\",\n\"slots\": [":                              {"line 2"},
		"name: \xff":                                                   {"line 1", "UTF-8"},
		"name: " + strings.Repeat("[", 201) + strings.Repeat("]", 201): {"200"},
	} {
		_, err := read(text)
		testenv.WantError(t, err, causes...)
	}
	_, err := ontology.Read(testenv.Open(t, "testdata/v1/clinic.yaml"), &ontology.ReadOptions{MaxBytes: 100})
	testenv.WantError(t, err, "clinic.yaml", "100", "MaxBytes")
}

func TestDamagedFileIsRefusedOrSound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		domains, err := ontology.Read(bytes.NewReader(testenv.Damaged(clinicFile()).Draw(t, "file")), nil)
		if err == nil {
			saved := written(t, domains)
			testenv.Equal(t, saved, written(t, testenv.Must(read(saved))))
		}
	})
}

func TestAnswersAndSensitiveSlots(t *testing.T) {
	const file = "name: desk\nslots: [{name: pin, sensitive: true}]\nanswers: [{name: hours, questions: {en: [When]}, text: {en: Always}}]"
	var written bytes.Buffer
	testenv.OK(t, ontology.Write(&written, testenv.Must(ontology.Read(strings.NewReader(file), nil))))
	d := testenv.Must(ontology.Read(&written, nil))[0]
	testenv.Equal(t, true, d.Slots()[0].Info().Sensitive)
	testenv.Equal(t, []ontology.Answer{{Name: "hours", Questions: map[string][]string{"en": {"When"}}, Text: map[string]string{"en": "Always"}}}, d.Info().Answers)
	_, err := ontology.Read(strings.NewReader(strings.Replace(file, "{en: Always}", "{zh: 总是}", 1)), nil)
	testenv.WantError(t, err, "hours", `"en"`, "no text")
}
