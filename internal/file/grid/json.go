package grid

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/file/tree"
	"github.com/dialogkit/dialogkit/internal/text/words"
)

var errNoList = errors.New("expected a JSON list with an object for each row")

// isJSON tells JSON from CSV, which may have a title such as [Export].
func isJSON(head []byte) bool {
	inside, isList := bytes.CutPrefix(bytes.TrimSpace(head), []byte("["))
	if inside = bytes.TrimSpace(inside); isList {
		return len(inside) == 0 || bytes.ContainsAny(inside[:1], `{["]`)
	}
	return bytes.HasPrefix(inside, []byte("{"))
}

func (b *builder) readJSON(in *bufio.Reader, head []byte) error {
	if bytes.TrimSpace(head)[0] != '[' {
		return errNoList
	}
	records := textio.ListItems(in, b.Bytes)
	if len(head) < headBytes && !json.Valid(head) {
		records = typedItems(head)
	}
	rows := jsonRows{builder: b, byName: map[string]int{}, byKey: map[string]int{}}
	for record, err := range records {
		if err == nil {
			err = b.countRow(record.Line)
		}
		if err == nil && !json.Valid(record.Data) {
			err = textio.DecodeJSON(record, textio.MaxDepth, new(json.RawMessage))
		}
		if err != nil {
			return err
		}
		if err := rows.add(record); err != nil {
			return fmt.Errorf("line %d: %w", record.Line, err)
		}
	}
	return nil
}

// typedItems reads a short list as people type one, with a comma at its end or without quotes.
func typedItems(data []byte) iter.Seq2[textio.Record, error] {
	return func(yield func(textio.Record, error) bool) {
		root, err := tree.Parse(data, len(data), textio.MaxDepth)
		if err != nil {
			yield(textio.Record{}, err)
			return
		}
		for _, item := range root.Items() {
			if !yield(textio.Record{Data: item.JSON(), Line: item.Line()}, nil) {
				return
			}
		}
	}
}

type jsonRows struct {
	*builder
	byName, byKey map[string]int // the columns, by their names in JSON and by the keys of those
	lastRow       []int          // by column: the last row that named it, from 1
}

func (j *jsonRows) add(record textio.Record) error {
	if record.Data[0] != '{' {
		return errNoList
	}
	row, column, filled := len(j.lines), -1, false
	for part := range textio.Parts(record.Data) {
		if column < 0 {
			if column = j.column(part); j.lastRow[column] == j.rowsRead {
				return fmt.Errorf("the field %q is given twice", j.Header[column])
			}
			continue
		}
		cell, err := jsonCell(part)
		if err != nil {
			return fmt.Errorf("field %q: %w", j.Header[column], err)
		}
		j.Columns[column].Set(row, cell)
		j.lastRow[column], column, filled = j.rowsRead, -1, filled || cell != ""
	}
	if filled {
		j.lines = append(j.lines, uint32(record.Line))
	}
	return nil
}

func (j *jsonRows) column(quoted []byte) int {
	at, seen := j.byName[string(quoted)]
	if seen {
		return at
	}
	name := jsonText(quoted)
	if at, seen = j.byKey[words.Key(name)]; !seen {
		at, j.lastRow = len(j.Header), append(j.lastRow, 0)
		j.addColumn(name)
	}
	j.byName[string(quoted)], j.byKey[words.Key(name)] = at, at
	return at
}

// jsonCell gives an object as its text, since it may stand in a column that nobody reads.
func jsonCell(value []byte) (string, error) {
	if bytes.Contains(value, []byte(`\u0000`)) {
		return "", errors.New("U+0000 is no text")
	}
	if value[0] != '[' {
		return jsonText(value), nil
	}
	var items []string
	for item := range textio.Parts(value) {
		text := jsonText(item)
		if text == "" {
			return "", errors.New("an item of the list is empty")
		}
		items = append(items, text)
	}
	return strings.Join(items, itemMark), nil
}

func jsonText(value []byte) (text string) {
	switch {
	case string(value) == "null":
	case value[0] != '"':
		text = string(value)
	case bytes.IndexByte(value, '\\') < 0:
		text = string(value[1 : len(value)-1])
	default:
		_ = json.Unmarshal(value, &text) // the record is valid
	}
	return trim(text)
}
