package ontology_test

import (
	"bytes"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

const shop = `name: shop
slots:
  - {name: product, values: [tea, cake]}
  - {name: way, values: [pickup, courier]}
  - {name: address, means: address, lasts: true}
  - {name: tip, currency: eur, max: 20}
  - {name: total, currency: EUR, role: requestable}
  - {name: pin, pattern: '\d{4}', secret: true}
  - {name: days, kind: period, tense: past}
intents:
  - name: sign_in
    steps: [{collect: pin}, {call: check_pin}]
  - name: order
    steps:
`

func readShop(steps ...string) (ontology.Domains, error) {
	return ontology.Read(strings.NewReader(shop+"      - "+strings.Join(steps, "\n      - ")), nil)
}

func TestStepsAreSummarisedAndSaved(t *testing.T) {
	domains := testenv.Must(readShop("needs: sign_in", "{each: items, collect: product}", "collect: [way, tip]",
		"{if: {slot: way, is: courier}, then: [{collect: address}]}", "{if: {slot: tip, above: 5}, then: [], else: [{optional: days}]}",
		"{call: price, into: total}", "confirm", "do: order"))
	order := domains[0].Info().Intents[1]
	testenv.Equal(t, [][]string{{"way", "tip"}, {"product", "address", "days"}}, [][]string{order.Required, order.Optional})
	testenv.Equal(t, true, order.Transactional)
	testenv.Equal(t, ontology.Of(">5.00 EUR"), order.Steps[4].When.Value)

	var first, second bytes.Buffer
	testenv.OK(t, ontology.Write(&first, domains))
	again := testenv.Must(ontology.Read(bytes.NewReader(first.Bytes()), nil))
	testenv.OK(t, ontology.Write(&second, again))
	testenv.Equal(t, first.String(), second.String())
	testenv.Equal(t, order.Steps, again[0].Info().Intents[1].Steps)
}

func TestAWrongStepIsNamedWithItsLine(t *testing.T) {
	for step, cause := range map[string]string{
		"colect: way":  `"collect"`,
		"collect: wya": `"way"`,
		"{if: {slot: way, is: drone}, then: [confirm]}":    "drone",
		"{if: {slot: way, above: 3}, then: [confirm]}":     "no order",
		"{if: {slot: tip, is: 3}, then: [{collect: way}]}": "no earlier step",
		"{call: price, into: tip}":                         "requestable",
		"{collect: address, from: total}":                  "multi-valued",
		"collect: pin":                                     "right before the call",
		"do: order":                                        "right after confirm",
		"confirm":                                          "followed by do",
		"needs: order":                                     "leads back",
	} {
		_, err := readShop("collect: way", step)
		testenv.WantError(t, err, "line 16", cause)
	}
}

func TestMoneyIsExact(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		m := ontology.Money{Minor: rapid.Int64().Draw(r, "minor"), Currency: rapid.SampledFrom([]string{"USD", "JPY", "KWD"}).Draw(r, "code")}
		testenv.Equal(r, m, testenv.Must(ontology.ParseMoney(m.String())))
	})
	tip, _ := testenv.Must(readShop("collect: tip"))[0].Slot("tip")
	testenv.OK(t, tip.Check(ontology.Of("9.50 EUR")))
	for item, cause := range map[string]string{
		"9.5 EUR": "9.50 EUR", "9.50 USD": "not in EUR", "0.00 EUR": "above zero", "100.00 EUR": "maximum", "1.005 EUR": "decimals", "9": "currency",
	} {
		testenv.WantError(t, tip.Check(ontology.Of(item)), cause)
	}
}

func TestAPeriodRunsForward(t *testing.T) {
	b := ontology.NewBuilder("bank")
	days := ontology.Days(b, "days")
	p := testenv.Must(days.Decode(ontology.Of("2027-02-01/2027-02-28")))
	testenv.Equal(t, []bool{true, false}, []bool{p.Contains(p.Last), p.Contains(p.Last.AddDays(1))})
	testenv.WantError(t, days.Check(ontology.Of("2027-03-01/2027-02-28")), "ends before")
}

func TestAHandleCanBeAKey(t *testing.T) {
	b := ontology.NewBuilder("bank")
	days, amount := ontology.Days(b, "days"), ontology.Amount(b, "amount", "USD")
	labels := map[ontology.Slot]string{days: "when", amount: "how much"}
	testenv.Equal(t, "when", labels[days])
}
