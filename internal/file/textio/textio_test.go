package textio_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"iter"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func texts(records iter.Seq2[textio.Record, error]) (all []string, _ error) {
	for record, err := range records {
		if err != nil {
			return all, err
		}
		all = append(all, string(record.Data))
	}
	return all, nil
}

func TestRefusingCostsLittleMoreThanTheLimit(t *testing.T) {
	const limit = 16 << 20
	for setting, read := range map[string]func(io.Reader) error{
		"MaxBytes":       func(r io.Reader) error { _, err := textio.ReadAll(r, limit); return err },
		"line 1 is over": func(r io.Reader) error { _, err := texts(textio.Lines(bufio.NewReader(r), limit)); return err },
		"MaxRecordBytes": func(r io.Reader) error { _, err := texts(textio.ListItems(bufio.NewReader(r), limit)); return err },
	} {
		testenv.Allocates(t, limit*3/2, func() { testenv.WantError(t, read(testenv.Endless(`["`, "a")), setting) })
	}
	_, err := textio.ReadAll(bytes.NewReader(bytes.Repeat(testenv.Gzip(bytes.Repeat([]byte("a"), 1<<20)), 4096)), limit)
	testenv.WantError(t, err, "MaxBytes")
}

func TestTinyItemsCannotFillTheMemory(t *testing.T) {
	type record struct {
		Turns []struct{ Words [40]string }
	}
	list := func(item string, count int) textio.Record {
		return textio.Record{Data: []byte(`{"turns":[` + strings.Repeat(item+",", count) + item + "]}"), Line: 1}
	}
	for _, item := range []string{"{}", "null", "0"} {
		bomb := list(item, 1<<20)
		testenv.Allocates(t, 1<<20, func() { testenv.WantError(t, textio.DecodeJSON(bomb, 5, new(record)), "tiny items") })
	}
	var numbers struct{ Turns []int }
	testenv.OK(t, textio.DecodeJSON(list("7", 1<<20), 5, &numbers))
	testenv.OK(t, textio.CheckDensity(list("7", 1<<20).Data))
	testenv.WantError(t, textio.CheckDensity(list("7", 6<<20).Data), "tiny items")
}

func TestBlankLinesDoNotGoOnForEver(t *testing.T) {
	_, err := texts(textio.FilledLines(bufio.NewReader(testenv.Endless("a", " \n")), 1000))
	testenv.WantError(t, err, "blank", "MaxRecordBytes")
	testenv.Equal(t, 100, len(testenv.Must(texts(textio.FilledLines(bufio.NewReader(strings.NewReader(strings.Repeat("a\n\n\n", 100))), 10)))))
}

func TestLongRecordsAreWhole(t *testing.T) {
	long := `"` + strings.Repeat("0123456", 400_000) + `"`
	in := func(text string) *bufio.Reader { return bufio.NewReader(strings.NewReader(text)) }
	want := []string{long, "1", long}
	testenv.Equal(t, want, testenv.Must(texts(textio.Lines(in(strings.Join(want, "\r\n")), len(long)))))
	testenv.Equal(t, want, testenv.Must(texts(textio.ListItems(in("["+strings.Join(want, ",")+"]"), len(long)))))
	testenv.Equal(t, long, string(testenv.Must(textio.ReadAll(in(long), len(long)))))
	_, err := textio.ReadAll(in(long), len(long)-1)
	testenv.WantError(t, err, "MaxBytes")
}

func TestErrorsAreInTheFilesTerms(t *testing.T) {
	type Inner struct {
		Count int       `json:"count"`
		Time  time.Time `json:"time"`
	}
	for text, want := range map[string]string{`{"count": "1"}`: `field "count": expected a whole number`, `{"time": "2027-03-01 09:30"}`: "expected a time with its zone"} {
		testenv.WantError(t, textio.DecodeJSON(textio.Record{Data: []byte(text), Line: 1}, 5, &struct{ Inner }{}), want)
	}
}

// The splitter and the decoder together accept what encoding/json accepts, and find the same items.
func FuzzListItems(f *testing.F) {
	f.Add(`[1, "a,]\"", {"b": [null]} ,[]]`)
	f.Add(`[1,]`)
	f.Fuzz(func(t *testing.T, text string) {
		var want []json.RawMessage
		valid := json.Unmarshal([]byte(text), &want) == nil && want != nil && utf8.ValidString(text)
		got, err := texts(textio.ListItems(bufio.NewReader(strings.NewReader(text)), len(text)))
		accepted := err == nil
		for i, item := range got {
			if accepted = accepted && json.Valid([]byte(item)); valid {
				testenv.Equal(t, string(want[i]), strings.TrimSpace(item))
			}
		}
		testenv.Equal(t, valid, accepted)
		testenv.Equal(t, true, !valid || len(got) == len(want))
	})
}

func FuzzAppendString(f *testing.F) {
	f.Add("a\"\\\x00é\u2028😀")
	f.Fuzz(func(t *testing.T, text string) {
		var got string
		testenv.OK(t, json.Unmarshal(textio.AppendString(nil, text), &got))
		testenv.Equal(t, string([]rune(text)), got)
	})
}

func TestOtherEncodingsAreNotGuessed(t *testing.T) {
	for _, text := range []string{"caf\xe9", "a\x00,\x00b\x00", "\xff\xfe\x00\x00a\x00\x00\x00", "PK\x03\x04\x14\x00", "\uFEFFcaf\xe9"} {
		_, err := textio.ReadAll(strings.NewReader(text), 100)
		testenv.WantError(t, err, "line 1", "save the file as UTF-8")
	}
	for _, text := range []string{"", "a", "é"} {
		testenv.Equal(t, text, string(testenv.Must(textio.ReadAll(strings.NewReader(text), 100))))
		testenv.Equal(t, text, string(testenv.Must(textio.DecodeBytes([]byte("\uFEFF"+text)))))
	}
	joined := textio.Record{Data: []byte("\uFEFF{}"), Line: 7}
	testenv.WantError(t, textio.DecodeJSON(joined, 5, new(struct{})), "line 7", "byte order mark")
}
