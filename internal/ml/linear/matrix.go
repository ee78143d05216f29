package linear

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
	"slices"
)

// A Matrix has a weight for each feature and label. It suits an input that has the same features
// under many labels, since a feature is looked up only once. It is safe for concurrent use.
type Matrix struct {
	labels  int
	rows    table[span] // of entries
	entries []entry
}

type entry struct {
	label  int32
	weight float32
}

// A Scorer is a [Matrix], finished or in training.
type Scorer interface {
	// Add adds the features' weights to the scores of the wanted labels, and perhaps of others.
	Add(scores []float32, features []Feature, wanted []int32)
	Labels() int
}

// isLong says when a row is stored whole, by label, so that only the wanted labels are read.
func isLong(entries, labels int) bool { return entries > 16 && 6*entries > labels }

// Labels returns the number of labels.
func (m *Matrix) Labels() int { return m.labels }

// Add implements [Scorer].
func (m *Matrix) Add(scores []float32, features []Feature, wanted []int32) {
	// Finding the rows first lets the processor overlap their cache misses.
	var found [32]span
	for chunk := range slices.Chunk(features, len(found)) {
		for i, f := range chunk {
			found[i] = m.rows.find(f).value
		}
		for _, at := range found[:len(chunk)] {
			if row := m.entries[at.from:at.to]; len(row) == m.labels {
				for _, label := range wanted {
					scores[label] += row[label].weight
				}
			} else {
				for _, e := range row {
					scores[e.label] += e.weight
				}
			}
		}
	}
}

// addRow takes entries in the order of their labels.
func (m *Matrix) addRow(f Feature, row []entry) {
	from := len(m.entries)
	if isLong(len(row), m.labels) {
		for label := range int32(m.labels) {
			m.entries = append(m.entries, entry{label: label})
		}
		for _, e := range row {
			m.entries[from+int(e.label)] = e
		}
	} else {
		m.entries = append(m.entries, row...)
	}
	m.rows.reserve(1)
	*m.rows.claim(f) = span{int32(from), int32(len(m.entries))}
}

// MarshalJSON writes, little-endian and in base64, the number of labels, and then for each feature
// in order its hash, the number of its entries, and each entry's label and weight.
func (m *Matrix) MarshalJSON() ([]byte, error) {
	cells := slices.DeleteFunc(slices.Clone(m.rows.cells), func(c cell[span]) bool { return c.key == 0 })
	slices.SortFunc(cells, func(a, b cell[span]) int { return cmp.Compare(a.key, b.key) })
	le := binary.LittleEndian
	data := le.AppendUint32(nil, uint32(m.labels))
	for _, c := range cells {
		row := slices.DeleteFunc(slices.Clone(m.entries[c.value.from:c.value.to]), func(e entry) bool { return e.weight == 0 })
		data = le.AppendUint32(le.AppendUint64(data, uint64(c.key)), uint32(len(row)))
		for _, e := range row {
			data = le.AppendUint32(le.AppendUint32(data, uint32(e.label)), math.Float32bits(e.weight))
		}
	}
	return json.Marshal(data)
}

const maxLabels = 1 << 22

// UnmarshalJSON reads what MarshalJSON wrote.
func (m *Matrix) UnmarshalJSON(text []byte) error {
	var data []byte
	le, damaged := binary.LittleEndian, errors.New("the weights are cut short or out of range")
	if json.Unmarshal(text, &data) != nil || len(data) < 4 || le.Uint32(data) > maxLabels {
		return damaged
	}
	*m = Matrix{labels: int(le.Uint32(data))}
	m.rows.reserve(0)
	var row []entry
	for data = data[4:]; len(data) > 0; data = data[12+8*len(row):] {
		if len(data) < 12 || le.Uint64(data) == 0 || uint64(le.Uint32(data[8:])) > uint64(len(data)-12)/8 {
			return damaged
		}
		row = row[:0]
		for pair := range slices.Chunk(data[12:][:8*le.Uint32(data[8:])], 8) {
			label, weight := le.Uint32(pair), math.Float32frombits(le.Uint32(pair[4:]))
			if sound := label < uint32(m.labels) && weight >= -maxWeight && weight <= maxWeight; !sound || len(row) > 0 && int32(label) <= row[len(row)-1].label {
				return damaged
			}
			row = append(row, entry{int32(label), weight})
		}
		m.addRow(Feature(le.Uint64(data)), row)
	}
	return nil
}
