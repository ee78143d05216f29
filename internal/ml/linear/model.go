package linear

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
	"slices"

	"github.com/dialogkit/dialogkit/internal/ml/sieve"
)

// A Model is a weight for each feature. It is safe for concurrent use.
type Model struct {
	weights table[float32]
	known   sieve.Sieve // most features of an input have no weight
	rows    rows
}

func newModel(weights []cell[float32]) *Model {
	m := &Model{known: sieve.New(len(weights))}
	m.weights.reserve(2 * len(weights)) // a sparse table seldom needs a second probe
	for _, c := range weights {
		*m.weights.claim(c.key) = c.value
		m.known.Add(uint64(c.key))
	}
	return m
}

// Probabilities appends the probability of each option of s to dst.
// A temperature above 1 makes them more even.
func (m *Model) Probabilities(dst []float64, s *Sheet, temperature float64) []float64 {
	from := len(dst)
	// Sifting first, without a branch, lets the processor overlap the table's cache misses.
	var sifted [256]Feature
	for _, o := range s.options {
		score, count := o.prior, 0
		for _, t := range s.terms[o.terms.from:o.terms.to] {
			if t.bag.dense {
				score += m.rows.score(t.salt, s.vector)
			}
			for _, f := range s.features[t.bag.from:t.bag.to] {
				key := t.salt.With(f)
				sifted[count] = key
				if count += m.known.Bit(uint64(key)); count == len(sifted) {
					score, count = m.add(score, sifted[:]), 0
				}
			}
		}
		dst = append(dst, float64(m.add(score, sifted[:count]))/temperature)
	}
	for _, c := range s.choices {
		Softmax(dst[from:][c.from:c.to])
	}
	return dst
}

func (m *Model) add(score float32, features []Feature) float32 {
	for _, f := range features {
		score += m.weights.find(f).value
	}
	return score
}

// Softmax turns scores into probabilities, in place.
func Softmax(scores []float64) {
	highest, total := slices.Max(scores), 0.0
	for i, score := range scores {
		scores[i] = math.Exp(score - highest)
		total += scores[i]
	}
	for i := range scores {
		scores[i] /= total
	}
}

const (
	entryBytes = 12
	// No training reaches this, and sums of such weights cannot overflow.
	maxWeight = 1e6
)

// MarshalJSON writes the features in order, each with its weight, little-endian, in base64.
// A model with weights for vectors is an object that has those too.
func (m *Model) MarshalJSON() ([]byte, error) {
	cells := slices.DeleteFunc(slices.Clone(m.weights.cells), func(c cell[float32]) bool { return c.key == 0 })
	slices.SortFunc(cells, func(a, b cell[float32]) int { return cmp.Compare(a.key, b.key) })
	data := make([]byte, 0, entryBytes*len(cells))
	for _, c := range cells {
		data = binary.LittleEndian.AppendUint64(data, uint64(c.key))
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(c.value))
	}
	if len(m.rows) > 0 {
		return json.Marshal(m.rows.save(data))
	}
	return json.Marshal(data)
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (m *Model) UnmarshalJSON(text []byte) error {
	var saved savedRows
	err := json.Unmarshal(text, &saved.Entries)
	if err != nil {
		err = json.Unmarshal(text, &saved)
	}
	data := saved.Entries
	if err != nil || len(data)%entryBytes != 0 {
		return errors.New("the weights are not a whole number of entries in base64")
	}
	weights := make([]cell[float32], 0, len(data)/entryBytes)
	for entry := range slices.Chunk(data, entryBytes) {
		f, weight := Feature(binary.LittleEndian.Uint64(entry)), math.Float32frombits(binary.LittleEndian.Uint32(entry[8:]))
		if sound := f != 0 && weight >= -maxWeight && weight <= maxWeight; !sound {
			return errors.New("a weight is out of range")
		}
		weights = append(weights, cell[float32]{f, weight})
	}
	*m = *newModel(weights)
	m.rows, err = saved.load()
	return err
}
