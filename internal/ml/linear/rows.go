package linear

import (
	"encoding/binary"
	"errors"
	"maps"
	"math"
	"slices"
)

// rows are the weights for a sheet's vector, by salt.
type rows map[Feature][]float32

// score is 0 for a salt that has no row of the vector's length.
func (r rows) score(salt Feature, vector []float32) float32 {
	if row := r[salt]; len(row) == len(vector) {
		return dot(row, vector)
	}
	return 0
}

// A rowTrainer fits one salt's row by AdaGrad, with one step size for all of its weights.
type rowTrainer struct {
	weights, lag      []float32 // lag is as in weight
	squares, gradient float32
}

func (t *trainer) rowScore(salt Feature, vector []float32) float32 {
	if r := t.rows[salt]; r != nil {
		return dot(r.weights, vector)
	}
	return 0
}

func (t *trainer) spreadRow(salt Feature, width int, gradient float32) {
	r := t.rows[salt]
	if r == nil {
		r = &rowTrainer{weights: make([]float32, width), lag: make([]float32, width)}
		t.rows[salt] = r
	}
	r.gradient += gradient
	t.touchedRows = append(t.touchedRows, r)
}

func (t *trainer) applyRows(vector []float32) {
	for _, r := range t.touchedRows {
		if r.gradient == 0 {
			continue
		}
		r.squares += r.gradient * r.gradient
		change := -r.gradient * float32(t.VectorRate/math.Sqrt(float64(r.squares)+t.Damping))
		lagged, weights, lag := change*float32(t.step-1), r.weights[:len(vector)], r.lag[:len(vector)]
		for i, x := range vector {
			weights[i] += change * x
			lag[i] += lagged * x
		}
		r.gradient = 0
	}
	t.touchedRows = t.touchedRows[:0]
}

func (t *trainer) averageRows() rows {
	averaged := rows{}
	for salt, r := range t.rows {
		mean := make([]float32, len(r.weights))
		for i, w := range r.weights {
			mean[i] = w - r.lag[i]/float32(t.step)
		}
		if math.Sqrt(float64(dot(mean, mean))) > t.Prune {
			averaged[salt] = mean
		}
	}
	return averaged
}

// savedRows is the stored form of a model that has rows.
type savedRows struct {
	Entries []byte    `json:"entries"`
	Salts   []Feature `json:"salts"`
	Rows    []byte    `json:"rows"` // salt by salt, little-endian
}

func (r rows) save(entries []byte) savedRows {
	saved := savedRows{Entries: entries, Salts: slices.Sorted(maps.Keys(r))}
	for _, salt := range saved.Salts {
		for _, w := range r[salt] {
			saved.Rows = binary.LittleEndian.AppendUint32(saved.Rows, math.Float32bits(w))
		}
	}
	return saved
}

func (s savedRows) load() (rows, error) {
	const weightBytes = 4
	if len(s.Salts) == 0 {
		return rows{}, nil
	}
	if len(s.Rows) == 0 || len(s.Rows)%(weightBytes*len(s.Salts)) != 0 {
		return nil, errors.New("the weights for vectors are cut short")
	}
	loaded, size := rows{}, len(s.Rows)/len(s.Salts)
	for i, salt := range s.Salts {
		row := make([]float32, 0, size/weightBytes)
		for data := range slices.Chunk(s.Rows[i*size:][:size], weightBytes) {
			w := math.Float32frombits(binary.LittleEndian.Uint32(data))
			if sound := w >= -maxWeight && w <= maxWeight; !sound {
				return nil, errors.New("a weight is out of range")
			}
			row = append(row, w)
		}
		loaded[salt] = row
	}
	return loaded, nil
}
