package ontology_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

func salon() ontology.Domain {
	return testenv.Must(read(`
name: salon
slots:
  - {name: service, values: [haircut, colour, shave]}
  - {name: day, kind: date}
  - {name: time, kind: time}
  - {name: price, kind: number, role: requestable}
  - {name: name, role: supplied, sensitive: true}
intents:
  - {name: book, transactional: true, required: [service, day, name], optional: [time]}
  - {name: cancel, transactional: true, required: [service, name]}
  - {name: hello}`))[0]
}

// openings returns a line for each row of a salon's table, and what was left out.
func openings(t *testing.T, file string) (rows, skipped string) {
	t.Helper()
	table, err := ontology.ReadTable(strings.NewReader(file), salon(), nil)
	testenv.OK(t, err)
	for _, row := range testenv.Must(table.Lookup(t.Context(), ontology.Query{})) {
		rows += fmt.Sprintln(row.ID, row.Values)
	}
	return rows, strings.Join(table.Skipped(), "\n")
}

const (
	header    = "id,service,day,time,price\n"
	firstRow  = "1,haircut,2027-03-02,10:00,30\n"
	secondRow = "2,shave,2027-03-02,11:00,\n"
)

func TestOnlyItemsBecomeRows(t *testing.T) {
	want, _ := openings(t, header+firstRow+secondRow)
	for line, why := range map[string]string{
		"Prices include VAT,,,,":   "is a note",
		"Prices include VAT":       "is a note",
		",Week 1,,,":               "is a note",
		",haircut,,,":              "is a note",
		"7,,,,":                    "is a note",
		",,,,48":                   "is a note",
		"Subtotal,,,,30":           "is a total",
		"Total:,2,,,48":            "is a total",
		",haircut Total,,,30":      "is a total",
		"Total,shave,2027-03-02,,": "is a total",
		"Week 1,,,,30":             "is a total",
		"小计,,,,30":                 "is a total",
		"3,shave,,11:00,18":        `has no "day"`,
		"3,,2027-03-02,11:00,18":   `has no "service"`,
	} {
		got, skipped := openings(t, header+firstRow+line+"\n"+secondRow+line)
		testenv.Equal(t, want, got)
		if !strings.HasPrefix(skipped, "line 3, which "+why) || !strings.Contains(skipped, "line 5") {
			t.Errorf("%s: skipped %q, want line 3, which %s", line, skipped, why)
		}
	}
	_, err := ontology.ReadTable(strings.NewReader(header+"1,shave,,10:00,3"), salon(), nil)
	testenv.WantError(t, err, "no rows", "line 2", `"day"`)
}

func TestRowsThatOnlyLookLikeNotes(t *testing.T) {
	shops := testenv.Must(read(`{name: x, slots: [{name: name}, {name: level, values: [total, part]}, {name: size, kind: integer}]}`))[0]
	const file = "name,level,size\nTotal Wine,part,\n,total,3\nAverage Joe,total,\nMill,,4\n"
	table := testenv.Must(ontology.ReadTable(strings.NewReader(file), shops, nil))
	testenv.Equal(t, []string(nil), table.Skipped())

	menu := testenv.Must(read(`{name: x, slots: [{name: dish}, {name: price, kind: integer}]}`))[0]
	table = testenv.Must(ontology.ReadTable(strings.NewReader("dish,price\nTotal recall,3\nTotal,3\n"), menu, nil))
	testenv.Equal(t, []string{"line 3, which is a total"}, table.Skipped())
}

func TestHeadersAsPeopleWriteThem(t *testing.T) {
	want, _ := openings(t, header+firstRow)
	for _, names := range []string{
		"ID,Service,Date,Start time,Price (€)", "id,service,Date (YYYY-MM-DD),Time [24h],Price in EUR",
		"id,service:,day*,time,price_usd", "id,service,日期,时间,Price €",
	} {
		got, skipped := openings(t, names+"\n"+firstRow)
		testenv.Equal(t, want, got+skipped)
	}
	got, skipped := openings(t, "id,Date,service,day,time,price,Price (old),\n1,x,haircut,2027-03-02,10:00,30,20,new chair")
	testenv.Equal(t, want, got)
	testenv.Equal(t, `the column "Date", which is no slot
the column "Price (old)", which is no slot
column 8, which has no name`, skipped)
	for names, cause := range map[string]string{
		"id,service,day,time,Price (thousands)": "whole units",
		"id,service,day,time,prise":             `is it "prise"`,
		"id,service,day,Price ($),Price (€)":    "two columns",
	} {
		_, err := ontology.ReadTable(strings.NewReader(names+"\n"+firstRow), salon(), nil)
		testenv.WantError(t, err, cause)
	}
}

func TestWhatAUserGaveIsNoID(t *testing.T) {
	want, _ := openings(t, header+firstRow)
	got, skipped := openings(t, "name,service,day,time,price\nInes Duarte,haircut,2027-03-02,10:00,30")
	testenv.Equal(t, want, got)
	testenv.Equal(t, `the column "name", whose slot is sensitive and each user's own`, skipped)
}

// cells reads a column that has the given cells, with bars between them.
func cells(t *testing.T, slot, name, texts string) (string, error) {
	return column(t, slot, "x\t"+name+"\nx\t"+strings.ReplaceAll(texts, "|", "\nx\t"))
}

func TestAColumnSettlesItsReading(t *testing.T) {
	const date, clock, number = "kind: date", "kind: time", "kind: number"
	for _, c := range []struct{ slot, name, cells, want string }{
		{date, "g", "3/4/2027|3/15/2027", "2027-03-04 2027-03-15"},
		{date, "g", "3.4.27|15.3.27", "2027-04-03 2027-03-15"},
		{date, "g", "15/3/2027|3/15/2027|3/3/2027", "2027-03-15 2027-03-15 2027-03-03"},
		{date, "g (DD/MM/YYYY)", "3/4/2027", "2027-04-03"},
		{date, "g", "Thu 3/4/2027|3/5/2027", "2027-03-04 2027-03-05"},
		{clock, "g", "10:00|11:30|1:00|3:30", "10:00 11:30 13:00 15:30"},
		{clock, "g", "09:00|12:30|2:00|5:00|7:30", "09:00 12:30 14:00 17:00 19:30"},
		{clock, "g", "10:00|1:00|3:30|10:00|1:00", "10:00 13:00 15:30 10:00 13:00"},
		{clock, "g", "11:30|1:00|23:00", "11:30 01:00 23:00"},
		{clock, "g", "5:30|6:00|9:00|11:00", "05:30 06:00 09:00 11:00"},
		{clock, "g", "11:00|9:00|03:00 am|7:15", "11:00 09:00 03:00 07:15"},
		{clock, "g", "02:00|06:30", "02:00 06:30"},
		{clock, "g (pm)", "6:00|8:00", "18:00 20:00"},
		{clock + ", min: 08:00, max: 18:00", "g", "3:30|9:00", "15:30 09:00"},
		{clock, "g", "10:00-10:30|11:30 – 12:30 PM|1:00-1:30 pm|9-10am|11:00 to 12:30 am", "10:00 11:30 13:00 09:00 23:00"},
		{clock + ", multi: true", "g", "11:00, 1:00", "11:00+13:00"},
		{number, "g", "25.000|1.250.000", "25000 1250000"},
		{number, "g", "1.500|2,5", "1500 2.5"},
		{number, "g", "1,500|2.5|1,25,000", "1500 2.5 125000"},
		{number, "g", "1,500|2,5", "1.5 2.5"},
		{number, "g", "1.250|2.375", "1.25 2.375"},
		{number, "g", "$25.00|$1,200|-$5|$-6|7", "25 1200 -5 -6 7"},
		{number, "g", "25 €|1.200,50 €|€3|30,- €", "25 1200.5 3 30"},
		{number, "g", "CHF 1'200.50|CHF 3", "1200.5 3"},
		{number, "g", "Rs.25|Rs. 1,200.50", "25 1200.5"},
		{number, "g (kg)", "2 kg|3", "2 3"},
		{"kind: money, currency: USD", "g", "$1,200|12.5 USD|3", "1200.00 USD 12.50 USD 3.00 USD"},
		{"kind: money, currency: EUR", "g (€)", "1.200,5|2 Euro", "1200.50 EUR 2.00 EUR"},
		{"kind: integer", "g", "1,500|2,000", "1500 2000"},
	} {
		got, err := cells(t, c.slot, c.name, c.cells)
		testenv.OK(t, err)
		testenv.Equal(t, c.want, got)
	}
}

func TestACellWithTwoReadingsIsNamed(t *testing.T) {
	const date, clock, number = "kind: date", "kind: time", "kind: number"
	for _, c := range []struct{ slot, name, cells, line, cause string }{
		{date, "g", "3/4/2027|3/5/2027", "line 2", "day or the month first"},
		{date, "g", "15/3/2027|3/15/2027|3/4/2027", "line 4", "day or the month first"},
		{date, "g", "27/03/02|27/03/15", "line 2", "year or the day first"},
		{date, "g", "Monday, March 2, 2027", "line 2", "weekday"},
		{date, "g", "2027-03-02T23:00:00Z", "line 2", "expected a date"},
		{date, "g", "46448", "line 2", "format the column as dates"},
		{date, "g", "2-Mar", "line 2", "expected a date"},
		{clock, "g", "2:00|3:30", "line 2", "02:00 or 14:00"},
		{clock, "g", "6:00|7:30|9:00", "line 2", "06:00 or 18:00"},
		{clock, "g", "09:00|11:30|01:00", "line 4", "01:00 or 13:00"},
		{clock, "g", "8:00|1:00|5:00|8:00", "line 2", "08:00 or 20:00"},
		{clock, "g", "10:00|2:00|4:00|8:00", "line 5", "08:00 or 20:00"},
		{clock, "g", "11:30|1:00|2:00|15:30", "line 3", "01:00 or 13:00"},
		{number, "g", "1.299|899", "line 2", "thousands separator"},
		{number, "g (€)", "1.299", "line 2", "thousands separator"},
		{number, "g", "25.000|30.000", "line 2", "thousands separator"},
		{"kind: integer", "g", "25.000", "line 2", "thousands separator"},
		{number, "g", "2.5|2,5|1.500", "line 4", "thousands separator"},
		{number, "g", "$25|25 €", "line 3", "not in $"},
		{number, "g (€)", "$25", "line 2", "not in €"},
		{"kind: money, currency: USD", "g (€)", "25", "line 2", "not in USD"},
		{"kind: money, currency: USD", "g", "$2|CA$3", "line 3", "not in USD"},
		{number, "g", "25k", "line 2", "expected a number"},
		{number, "g", "$25k", "line 2", "expected a number"},
		{number, "g", "20-25", "line 2", "expected a number"},
	} {
		_, err := cells(t, c.slot, c.name, c.cells)
		testenv.WantError(t, err, c.line, c.cause, `column "g`)
	}
}

func TestTheFormatsOfSpreadsheets(t *testing.T) {
	for _, text := range []string{
		"3/14/27", "14-Mar-27", "14-Mar-2027", "Sunday, March 14, 2027", "March 14 2027", "Sun 14th Mar 2027", "14 March, 2027",
		"3/14/2027 0:00", "3/14/27 12:00 AM", "2027-03-14T00:00:00.000Z", "2027-03-14 00:00:00+01:00", "20270314", "14MAR2027",
		"2027年3月14日 星期日", "2027/3/14", "14. 3. 2027", "Mar. 14, 2027",
	} {
		testenv.Equal(t, "2027-03-14", testenv.Must(cells(t, "kind: date", "g", text)))
	}
	for _, text := range []string{
		"3:30 PM", "3:30:00\u202fPM", "3.30pm", "3:30 p", "15:30:00.000", "15h30", "15.30 Uhr", "下午3:30", "下午 3点30分", "3:30 下午",
		"1899-12-30 15:30:00", "15:30-16:00",
	} {
		testenv.Equal(t, "15:30", testenv.Must(cells(t, "kind: time", "g", text)))
	}
	testenv.Equal(t, "12:00 12:00 00:00 12:30", testenv.Must(cells(t, "kind: time", "g", "noon|12 Noon|midnight|中午12:30")))
}

// A day's openings read the same on the clock of 12 hours, however the days are interleaved.
func TestATimetableWithoutAmAndPm(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		opens, step := rapid.IntRange(16, 22).Draw(r, "opens")*30, rapid.IntRange(1, 6).Draw(r, "step")*30
		full, dial := header, header
		for at := opens; at < opens+11*60; at += step {
			for day := range 3 {
				row := fmt.Sprintf("%d.%d,shave,2027-03-1%d,%%d:%02d,1\n", day, at, day, at%60)
				full, dial = full+fmt.Sprintf(row, at/60), dial+fmt.Sprintf(row, (at/60+11)%12+1)
			}
		}
		want, _ := openings(t, full)
		got, _ := openings(t, dial)
		testenv.Equal(r, want, got)
	})
}

func TestJSONTables(t *testing.T) {
	want, _ := openings(t, header+firstRow)
	for _, file := range []string{
		`[{"ID": 1, "service": "h\u0061ircut", "day": "2027-03-02", "time": "10:00", "price": 30.000, "more": {"a": [1, "]"]}}, {}]`,
		"[\n{id: 1, service: haircut, day: 2027-03-02, time: '10:00', price: 30,},\n]",
	} {
		got, _ := openings(t, file)
		testenv.Equal(t, want, got)
	}
	for file, cause := range map[string]string{
		`{"a": 1}`: "JSON list", `[[1]]`: "JSON list", `[{"day": 1, "Day": 2}]`: "twice", "[\n{\"day\": ": "line 2",
	} {
		_, err := ontology.ReadTable(strings.NewReader(file), salon(), nil)
		testenv.WantError(t, err, cause)
	}
}

func TestASecretIsNeverARowsID(t *testing.T) {
	d := testenv.Must(ontology.Read(strings.NewReader(`{name: safe, slots: [{name: id, pattern: '\d{4}', secret: true}]}`), nil))[0]
	table := testenv.Must(ontology.ReadTable(strings.NewReader("id\n4821\n"), d, nil))
	testenv.Equal(t, "1", testenv.Must(table.Lookup(t.Context(), ontology.Query{}))[0].ID)
}
