package ontology

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/dialogkit/dialogkit/internal/file/grid"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/text/words"
)

// ReadNames returns the distinct values that a database, in CSV or as a JSON list of objects, has for
// the open text slots of a domain that a user can give. Unlike [ReadTable] it needs only one such column.
// It leaves out the cells without a letter, such as times, and columns that are no such slot.
// Of the options it takes the limits.
func ReadNames(r io.Reader, d Domain, opts *TableOptions) (map[Key][]string, error) {
	names, err := readNames(r, d, cmp.Or(opts, &TableOptions{}))
	return names, textio.InFile(r, err)
}

func readNames(r io.Reader, d Domain, opts *TableOptions) (map[Key][]string, error) {
	byColumn := map[string]Key{}
	var wanted []string
	for _, s := range d.Slots() {
		if info := s.Info(); info.Kind == KindText && (info.Role == 0 || info.Role.Informable()) {
			// MultiWOZ 2.2 puts the domain before a slot's name.
			byColumn[words.Key(strings.TrimPrefix(s.Key().Slot, d.Name()+"-"))] = s.Key()
			wanted = append(wanted, s.Key().Slot)
		}
	}
	if wanted == nil {
		return nil, fmt.Errorf("the domain %s has no slot of open text", d.Name())
	}
	isKnown := func(column string) bool { return byColumn[words.Key(column)] != Key{} }
	g, err := grid.Read(r, grid.Limits{Bytes: cmp.Or(opts.MaxBytes, textio.MaxRecordBytes), Rows: cmp.Or(opts.MaxRows, grid.MaxRows)}, isKnown)
	if err != nil {
		return nil, err
	}
	names := map[Key][]string{}
	for i, column := range g.Header {
		if !isKnown(column) {
			continue
		}
		key := byColumn[words.Key(column)]
		for row := range g.Rows() {
			for _, item := range grid.Items(g.Columns[i].At(row)) {
				if strings.ContainsFunc(item, unicode.IsLetter) {
					names[key] = append(names[key], item)
				}
			}
		}
		if names[key] != nil {
			names[key] = distinct(names[key])
		}
	}
	if len(names) == 0 {
		return nil, errors.New("no column has names for one of the slots " + strings.Join(wanted, ", "))
	}
	return names, nil
}
