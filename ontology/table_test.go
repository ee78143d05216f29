package ontology_test

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

func rooms() ontology.Domain {
	return testenv.Must(read(`
name: rooms
rows: 80
slots:
  - {name: room_type, values: [single, Double]}
  - {name: floor, kind: integer, min: -2, max: 12}
  - {name: extras, kind: set, values: [bath, desk, view]}
  - {name: rate, kind: number, role: requestable}
  - {name: guest, role: supplied}`))[0]
}

func rowsOf(t *testing.T, file string) ([]ontology.Row, error) {
	table, err := ontology.ReadTable(strings.NewReader(file), rooms(), nil)
	if err != nil {
		return nil, err
	}
	return table.Lookup(t.Context(), ontology.Query{})
}

const cleanRooms = "id,room_type,floor,extras,rate\nA1,single,1,bath|desk,80.5\nB2,Double,10,view,\n"

func TestSpreadsheetsGiveTheSameDatabase(t *testing.T) {
	want := []ontology.Row{
		{ID: "A1", Values: map[string]ontology.Value{"room_type": ontology.Of("single"), "floor": ontology.Of("1"), "extras": ontology.Of("bath", "desk"), "rate": ontology.Of("80.5")}},
		{ID: "B2", Values: map[string]ontology.Value{"room_type": ontology.Of("Double"), "floor": ontology.Of("10"), "extras": ontology.Of("view")}},
	}
	files := []string{
		"\uFEFFOur rooms, by floor;;;;\r\n;;;;\r\nID;Room Type;FLOOR;Extras;Rate\r\nA1;Single;1;Bath, Desk;80,50\r\n;;;;\r\nB2; double ;10;view;\r\n\r\n",
		strings.ReplaceAll(cleanRooms, ",", "\t"),
		`[{"id": "A1", "room_type": "single", "floor": 1, "extras": ["bath", "desk"], "rate": 80.5}, {"id": "B2", "room_type": "Double", "floor": "10", "extras": "view", "rate": null}]`,
	}
	for _, data := range testenv.Encodings([]byte(cleanRooms)) {
		files = append(files, string(data))
	}
	for _, file := range files {
		testenv.Equal(t, want, testenv.Must(rowsOf(t, file)))
	}
}

func TestBadDatabasesNameTheField(t *testing.T) {
	for file, causes := range map[string][]string{
		strings.Replace(cleanRooms, "Double", "Duble", 1):      {"line 3", "room_type", "Double"},
		strings.Replace(cleanRooms, ",10,", ",13,", 1):         {"line 3", "floor", "13"},
		strings.Replace(cleanRooms, "B2", "A1", 1):             {"A1", "twice"},
		strings.Replace(cleanRooms, "extras", "extra", 1):      {"extra", "extras"},
		strings.Replace(cleanRooms, "80.5", `"1,500"`, 1):      {"rate", "1,500"},
		"id,room_type,extras,rate\nA1,single,bath,80\n":        {"floor"},
		strings.Replace(cleanRooms, "80.5", "80.5,seventh", 1): {"line 2"},
	} {
		_, err := rowsOf(t, file)
		testenv.WantError(t, err, causes...)
	}
}

func TestDamagedDatabasesNeverPanic(t *testing.T) {
	d := rooms()
	rapid.Check(t, func(t *rapid.T) {
		if table, err := ontology.ReadTable(bytes.NewReader(testenv.Damaged([]byte(cleanRooms)).Draw(t, "file")), d, nil); err == nil {
			_, err = ontology.NewTable(d, testenv.Must(table.Lookup(t.Context(), ontology.Query{})))
			testenv.OK(t, err)
		}
	})
}

func TestLookupIsAFilter(t *testing.T) {
	d := rooms()
	rapid.Check(t, func(t *rapid.T) {
		table := testenv.Must(ontology.DrawTable(d, rapid.Uint64().Draw(t, "seed")))
		low, extra := rapid.IntRange(-2, 11).Draw(t, "low"), rapid.SampledFrom([]string{"bath", "view"}).Draw(t, "extra")
		high := rapid.IntRange(low+1, 12).Draw(t, "high")
		want := slices.DeleteFunc(testenv.Must(table.Lookup(t.Context(), ontology.Query{})), func(row ontology.Row) bool {
			floor := testenv.Must(strconv.Atoi(row.Values["floor"].String()))
			return floor <= low || floor > high || !slices.Contains(row.Values["extras"].Items(), extra)
		})
		got := testenv.Must(table.Lookup(t.Context(), ontology.Query{Constraints: map[string]ontology.Value{
			"floor": ontology.Of(">"+strconv.Itoa(low), "<="+strconv.Itoa(high)), "extras": ontology.Of(extra), "room_type": ontology.DontCare(),
		}}))
		testenv.Equal(t, want, append([]ontology.Row{}, got...))
	})
}

func TestADrawnDatabaseDependsOnItsSeed(t *testing.T) {
	floors := func(seed uint64) (text string) {
		for _, row := range testenv.Must(testenv.Must(ontology.DrawTable(rooms(), seed)).Lookup(t.Context(), ontology.Query{Limit: 8})) {
			text += row.Values["floor"].String() + " "
		}
		return text
	}
	// Two programs, and two releases, must agree on it.
	testenv.Equal(t, "3 6 -2 2 6 2 0 2 ", floors(1))
	if floors(1) == floors(2) {
		t.Error("two seeds give the same rows")
	}
}
