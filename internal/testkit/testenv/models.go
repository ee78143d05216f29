package testenv

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"slices"
	"testing"
)

// openModel returns a model file's first line, and the JSON that is zipped behind it.
func openModel(file []byte) (header, payload []byte) {
	end := bytes.IndexByte(file, '\n') + 1
	return file[:end], Must(io.ReadAll(Must(gzip.NewReader(bytes.NewReader(file[end:])))))
}

// SavesAs fails unless save writes all that the model file at path holds.
func SavesAs(t T, path string, save func(io.Writer) error) {
	t.Helper()
	var saved bytes.Buffer
	OK(t, save(&saved))
	wantHeader, want := openModel(Must(os.ReadFile(path)))
	if header, got := openModel(saved.Bytes()); !bytes.Equal(header, wantHeader) || !bytes.Equal(got, want) {
		t.Errorf("the model that was loaded from %s is saved as another", path)
	}
}

// FuzzJSON calls use with a JSON text in which one value is replaced by another. Changing bytes
// at random would seldom get past the syntax.
func FuzzJSON(f *testing.F, text []byte, use func(t *testing.T, changed []byte)) {
	places := valuesIn(text)
	for i, patch := range []string{"null", "-1", "2147483647", "1e300", "[]", "{}", `""`, "[null]", `"a/b"`} {
		f.Add(uint32(i*len(places)/9), patch)
	}
	f.Fuzz(func(t *testing.T, place uint32, patch string) {
		at := places[place%uint32(len(places))]
		use(t, slices.Concat(text[:at[0]], []byte(patch), text[at[1]:]))
	})
}

// FuzzModel is [FuzzJSON] within the model file at path, whose checksum it keeps right.
func FuzzModel(f *testing.F, path string, use func(t *testing.T, file io.Reader)) {
	header, payload := openModel(Must(os.ReadFile(path)))
	FuzzJSON(f, payload, func(t *testing.T, changed []byte) {
		file := bytes.NewBuffer(slices.Clone(header))
		w := Must(gzip.NewWriterLevel(file, gzip.NoCompression))
		Must(w.Write(changed))
		OK(t, w.Close())
		use(t, file)
	})
}

// valuesIn returns where the values of a JSON text start and end, less the later items of long lists.
func valuesIn(text []byte) (places [][2]int) {
	var visit func(offset int, value []byte)
	visit = func(offset int, value []byte) {
		places = append(places, [2]int{offset, offset + len(value)})
		dec := json.NewDecoder(bytes.NewReader(value))
		start := Must(dec.Token())
		for i := 0; (start == json.Delim('{') && i < 20 || start == json.Delim('[') && i < 3) && dec.More(); i++ {
			if start == json.Delim('{') {
				Must(dec.Token())
			}
			var item json.RawMessage
			Must(0, dec.Decode(&item))
			visit(offset+int(dec.InputOffset())-len(item), item)
		}
	}
	visit(0, text)
	return places
}
