package textio

import (
	"bytes"
	"fmt"
	"reflect"
)

// The items of a record's lists may take this much memory, and this much more for each of its bytes.
const baseRoom, roomPerByte = 256 << 20, 8

// An item counts as this many bytes at least, since one that is kept as text is decoded later.
const leastItem = 64

// checkShape refuses nesting over a limit, and lists of so many tiny items that a record
// within its limit of bytes would fill the memory: {} can stand for a struct of 300 bytes.
func checkShape[T any](rec Record, maxDepth int) error {
	var scan nesting
	items, inList := 0, make([]bool, 1, 32)
	for i, c := range rec.Data {
		if scan.step(c); scan.inString {
			continue
		}
		switch {
		case scan.depth > maxDepth:
			return TooDeep(LineAt(rec.Data, i, rec.Line), maxDepth)
		case scan.depth < 0: // the decoder names the fault
			return nil
		case c == '[' || c == '{':
			inList = append(inList[:scan.depth], c == '[')
		case c == ',' && inList[scan.depth]:
			items++
		}
	}
	if items < 1<<16 {
		return nil
	}
	return checkRoom(rec, items, max(largestItem(reflect.TypeFor[T](), map[reflect.Type]bool{}), leastItem))
}

// CheckDensity is that check for a parser that makes a node of every value.
func CheckDensity(data []byte) error {
	return checkRoom(Record{Data: data, Line: 1}, bytes.Count(data, []byte{','}), leastItem)
}

func checkRoom(rec Record, items, each int) error {
	if items*each > baseRoom+roomPerByte*len(rec.Data) {
		return fmt.Errorf("line %d: %d tiny items in %d bytes would take far more memory than their size", rec.Line, items, len(rec.Data))
	}
	return nil
}

// largestItem returns the size of the largest element of any slice within t.
func largestItem(t reflect.Type, seen map[reflect.Type]bool) (size int) {
	if seen[t] {
		return 0
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Slice:
		size = max(int(t.Elem().Size()), largestItem(t.Elem(), seen))
	case reflect.Pointer, reflect.Map:
		size = largestItem(t.Elem(), seen)
	case reflect.Struct:
		for field := range t.Fields() {
			size = max(size, largestItem(field.Type, seen))
		}
	}
	return size
}
