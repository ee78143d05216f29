package ontology_test

import (
	"bytes"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

// inventory returns a salon's table with a hundred rows a day.
func inventory(rows int) []byte {
	file := []byte(header)
	for i := range rows {
		day := i / 100
		file = fmt.Appendf(file, "%d,%s,%d-%02d-%02d,%d:%02d,%d\n", i+1, []string{"haircut", "colour", "shave"}[i%3],
			2027+day/336, day/28%12+1, day%28+1, 8+i%100/10, i%10*5, 20+i%40)
	}
	return file
}

func liveBytes() float64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// held returns the memory that a table holds, as a multiple of its file.
func held(file []byte) float64 {
	d, before := salon(), liveBytes()
	table := testenv.Must(ontology.ReadTable(bytes.NewReader(file), d, nil))
	defer runtime.KeepAlive(table)
	defer runtime.KeepAlive(file)
	return (liveBytes() - before) / float64(len(file))
}

func TestATableTakesAFewTimesItsFile(t *testing.T) {
	file := inventory(100_000)
	if times := held(file); times > 2.5 {
		t.Errorf("the table holds %.1f times its file", times)
	}
}

func TestTooManyRowsAreRefusedUnread(t *testing.T) {
	for start, row := range map[string]string{header: "1,,,,\n", "\n" + header: ",,,,\n", "[": `{"id": 1},`} {
		_, err := ontology.ReadTable(testenv.Endless(start, row), salon(), &ontology.TableOptions{MaxRows: 50_000})
		testenv.WantError(t, err, "50000 rows", "MaxRows")
	}
	testenv.Allocates(t, 100<<20, func() {
		_, err := ontology.ReadTable(testenv.Endless(header, "1,,,,\n"), salon(), nil)
		testenv.WantError(t, err, "1048576 rows")
	})
	_, err := ontology.ReadTable(bytes.NewReader(inventory(100)), salon(), &ontology.TableOptions{MaxBytes: 1000})
	testenv.WantError(t, err, "MaxBytes")
	testenv.Must(ontology.ReadTable(bytes.NewReader(inventory(100)), salon(), &ontology.TableOptions{MaxRows: 100}))
}

func TestALargeTableGivesItsLastRows(t *testing.T) {
	table := testenv.Must(ontology.ReadTable(bytes.NewReader(inventory(20_000)), salon(), nil))
	rows := testenv.Must(table.Lookup(t.Context(), ontology.Query{Constraints: map[string]ontology.Value{
		"day": ontology.Of(">=2027-08-04"), "time": ontology.Of("17:45"),
	}}))
	testenv.Equal(t, "[{20000 map[day:2027-08-04 price:59 service:colour time:17:45]}]", fmt.Sprint(rows))
}

func BenchmarkReadTable(b *testing.B) {
	for _, rows := range []int{10_000, 100_000, 1_000_000} {
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			file, d := inventory(rows), salon()
			b.SetBytes(int64(len(file)))
			for b.Loop() {
				testenv.Must(ontology.ReadTable(bytes.NewReader(file), d, nil))
			}
			b.ReportMetric(held(file), "held/file")
		})
	}
}

func BenchmarkRefuseTable(b *testing.B) {
	const jsonRow = `{"id":1,"service":"shave","day":"2027-03-02","time":"10:00","price":20},` + "\n"
	for name, file := range map[string][]byte{
		"full": inventory(1_100_000), "empty": []byte(header + strings.Repeat("1,,,,\n", 5<<20)), "json": []byte("[" + strings.Repeat(jsonRow, 1_100_000)),
	} {
		b.Run(name, func(b *testing.B) {
			for d := salon(); b.Loop(); {
				_, err := ontology.ReadTable(bytes.NewReader(file), d, nil)
				testenv.WantError(b, err, "MaxRows")
			}
		})
	}
}

// largeDomain returns a file of 200 intents and 100 slots, whose values have two made-up words each.
func largeDomain(values int) []byte {
	word := func(n int) (text string) {
		for n = n*7919%1_000_003 + 1_000_000; n > 0; n /= 70 {
			text += string("bdfgklmnprstvz"[n%14]) + string("aeiou"[n/14%5])
		}
		return text
	}
	file := []byte("name: large\nslots:\n")
	for i := range values {
		if i%(values/100) == 0 {
			file = fmt.Appendf(file, "- name: slot%d\n  values:\n", i/(values/100))
		}
		file = fmt.Appendf(file, "  - %s %s\n", word(2*i), word(2*i+1))
	}
	file = append(file, "intents:\n"...)
	for i := range 200 {
		file = fmt.Appendf(file, "- {name: task%d, required: [slot%d], phrases: {en: [please %s]}}\n", i, i%100, word(2*values+i))
	}
	return file
}

func BenchmarkRead(b *testing.B) {
	for _, values := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(values), func(b *testing.B) {
			for file := largeDomain(values); b.Loop(); {
				testenv.Must(ontology.Read(bytes.NewReader(file), nil))
			}
		})
	}
}
