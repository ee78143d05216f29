package ontology_test

import (
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

const kites = `{"name": "kites", "greet": "Kite shop.", "db_size": 7,
 "usr_slots": [["shape", "outline", ["box", "delta"]]], "sys_slots": [["span", "width", [1, 2]]],
 "nlg_spec": {"default": {"inform": ["Kite %s."], "request": ["A kite?"]},
  "shape": {"inform": ["100%% %s (sure|not)"], "request": ["Shape?"]},
  "span": {"inform": ["%s m."], "request": ["Span?"], "yn_question": {"2": ["Is it big?"]}}}}`

func TestSimDialLayoutIsADomainFile(t *testing.T) {
	domains := testenv.Must(read(kites))
	shape, span := domains[0].Slots()[0], domains[0].Slots()[1]
	testenv.Equal(t, 7, domains[0].Info().Rows)
	testenv.Equal(t, ontology.Templates{"user.inform": {`100% {value} \(sure\|not\)`}, "system.request": {"Shape?"}}, shape.Info().Wording["en"].Templates)
	testenv.Equal(t, ontology.Templates{"system.inform": {"{value} m."}, "user.request": {"Span?"}, "user.yn_question=2": {"Is it big?"}}, span.Info().Wording["en"].Templates)
	testenv.Equal(t, written(t, domains), written(t, testenv.Must(read(`{"dialogs": [], "meta": `+kites+`}`))))
	testenv.Equal(t, written(t, domains), written(t, testenv.Must(read(written(t, domains)))))
}

func TestBadSimDialDomainsNameTheField(t *testing.T) {
	for change, causes := range map[[2]string][]string{
		{`"%s m."`, `"Big."`}:                              {"nlg_spec.span.inform", "exactly one %s"},
		{`100%%`, `100%`}:                                  {"nlg_spec.shape.inform"},
		{`"2": [`, `"3": [`}:                               {"span", "3"},
		{`"span": {`, `"spin": {`}:                         {"nlg_spec.spin", "span"},
		{`, "request": ["Span?"]`, ``}:                     {"nlg_spec.span.request", "missing"},
		{`: 7`, `: 0`}:                                     {"db_size"},
		{`[["shape", "outline", ["box", "delta"]]]`, `[]`}: {"usr_slots"},
		{`"outline", `, ``}:                                {"usr_slots[0]"},
	} {
		_, err := read(strings.Replace(kites, change[0], change[1], 1))
		testenv.WantError(t, err, causes...)
	}
}
