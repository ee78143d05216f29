package ontology

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/text/canon"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/internal/text/words"
)

// slotNames finds the slot that a column's name stands for.
type slotNames struct {
	own    map[string]Slot // by the key of each of their names
	byKind map[string]Slot // the only date under "date", and so on
}

func newSlotNames(d Domain) slotNames {
	n := slotNames{map[string]Slot{}, map[string]Slot{}}
	ofKind := map[Kind][]Slot{}
	for _, s := range d.Slots() {
		for _, w := range s.Info().Wording {
			for _, name := range w.Names {
				if n.own[words.Key(name)] == nil {
					n.own[words.Key(name)] = s
				}
			}
		}
		if isStored(s) {
			ofKind[s.Info().Kind] = append(ofKind[s.Info().Kind], s)
		}
	}
	for _, s := range d.Slots() {
		n.own[words.Key(slotName(s))] = s
	}
	for kind, names := range map[Kind][]string{KindDate: {"date", "day", "日期"}, KindTime: {"time", "starttime", "时间"}} {
		for _, name := range names {
			if len(ofKind[kind]) == 1 {
				n.byKind[name] = ofKind[kind][0]
			}
		}
	}
	return n
}

// A heading is what a column's name says.
type heading struct {
	slot  Slot
	note  string // a unit or a format: € in Price (€)
	loose int    // 0 if it is the slot's own name
}

var (
	notePattern = regexp.MustCompile(`^(.+?)\s*(?:[(\[（](.+)[)\]）]|(?:,|\s[iI]n\s)\s*(\S+))$`)
	lastWord    = regexp.MustCompile(`^(.+?)[\s_/]*(\p{Sc}|[\s_/]\pL{3})$`)
	// Under such a note, 25 does not mean 25.
	scalePattern = regexp.MustCompile(`(?i)000|thousand|million|cents|pence|[千万]|^(k|[km]\p{Sc}|\p{Sc}[km]|k(eur|usd|gbp))$`)
)

func (n slotNames) read(name string) heading {
	if s := n.own[words.Key(name)]; s != nil {
		return heading{slot: s}
	}
	name, note := strings.TrimRight(name, " :*"), ""
	if m := notePattern.FindStringSubmatch(name); m != nil {
		name, note = m[1], strings.TrimPrefix(strings.TrimSpace(m[2]+m[3]), "in ")
	} else if m := lastWord.FindStringSubmatch(name); m != nil && canon.IsCurrency(strings.Trim(m[2], " _/")) {
		name, note = m[1], strings.Trim(m[2], " _/")
	}
	if s := n.own[words.Key(name)]; s != nil {
		return heading{s, note, 1}
	}
	return heading{n.byKind[words.Key(name)], note, 2}
}

func (n slotNames) knows(name string) bool { return n.read(name).slot != nil }

// findColumns gives each slot the column that names it most closely.
func (t *tableReader) findColumns() error {
	headings := mapped(t.grid.Header, t.names.read)
	closest := map[Key]int{}
	for _, h := range headings {
		if h.slot == nil {
			continue
		}
		if loose, seen := closest[h.slot.Key()]; !seen || h.loose < loose {
			closest[h.slot.Key()] = h.loose
		}
	}
	found := map[Key]string{}
	for at, h := range headings {
		name := t.grid.Header[at]
		switch {
		case h.slot == nil || h.loose > closest[h.slot.Key()]:
			continue
		case found[h.slot.Key()] != "":
			return fmt.Errorf("the slot %q has two columns, %q and %q", slotName(h.slot), found[h.slot.Key()], name)
		case isNumeric(h.slot) && scalePattern.MatchString(h.note):
			return fmt.Errorf("the column %q is not in whole units; write its numbers in full", name)
		}
		if found[h.slot.Key()] = name; !isSecret(h.slot) {
			t.columns = append(t.columns, newTableColumn(t.grid, at, h))
		}
	}
	for _, s := range t.domain.Slots() {
		if !isStored(s) || found[s.Key()] != "" {
			continue
		}
		if near, ok := suggest.Nearest(slotName(s), t.grid.Header); ok {
			return fmt.Errorf("there is no column for the slot %q; is it %q?", slotName(s), near)
		}
		return fmt.Errorf("there is no column for the slot %q among %.200q", slotName(s), strings.Join(t.grid.Header, ", "))
	}
	return nil
}

// isSecret is true of a slot whose column holds what other users gave in confidence.
func isSecret(s Slot) bool { return (s.Info().Sensitive || s.Info().Secret) && !isStored(s) }

func isNumeric(s Slot) bool {
	return slices.Contains([]Kind{KindInteger, KindNumber, KindMoney}, s.Info().Kind)
}

// idColumn returns the column of the ids, or -1.
func (t *tableReader) idColumn() (int, error) {
	find := func(name string) int {
		// An id is told to every user, so it is nothing that a user gave.
		if s := t.names.own[name]; s != nil && t.ID == "" && (s.Info().Sensitive || s.Info().Secret || !isStored(s)) {
			return -1
		}
		return slices.IndexFunc(t.grid.Header, func(column string) bool { return words.Key(column) == name })
	}
	switch at := find(words.Key(cmp.Or(t.ID, "id"))); {
	case at >= 0:
		return at, nil
	case t.ID != "":
		return 0, suggest.Unknown("column", t.ID, t.grid.Header)
	}
	if at := find("name"); at >= 0 {
		if _, bad := t.badID(at); !bad {
			return at, nil
		}
	}
	return -1, nil
}

// skipColumns notes the columns that are not read, ahead of the notes on rows.
func (t *tableReader) skipColumns(idColumn int) {
	var notes []string
	for at, name := range t.grid.Header {
		isRead := at == idColumn || slices.ContainsFunc(t.columns, func(c *tableColumn) bool { return c.at == at })
		switch s := t.names.read(name).slot; {
		case isRead:
		case s != nil && isSecret(s):
			notes = append(notes, fmt.Sprintf("the column %.40q, whose slot is sensitive and each user's own", name))
		case t.SkipUnknown:
		case name != "":
			notes = append(notes, fmt.Sprintf("the column %.40q, which is no slot", name))
		case t.grid.Columns[at].Codes() > 1:
			notes = append(notes, fmt.Sprintf("column %d, which has no name", at+1))
		}
	}
	t.skipped = append(notes, t.skipped...)
}
