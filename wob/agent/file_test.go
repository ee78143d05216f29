package agent

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/file/modelfile"
	"github.com/dialogkit/dialogkit/internal/ml/nn"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob"
)

// contents sums up everything that a file holds.
func contents(m *Model) string {
	sum := func(numbers []float32) string {
		return fmt.Sprintf("%d:%08x", len(numbers), crc32.ChecksumIEEE(testenv.Must(binary.Append(nil, binary.LittleEndian, numbers))))
	}
	return fmt.Sprintf("%s %v seed %d, weights %s, Adam %d %s %s, losses %s, steps %d %v", m.architecture, m.net.view, m.seed,
		sum(m.weights), m.optimizer.Updates, sum(m.optimizer.Mean), sum(m.optimizer.Square), sum(m.history.Losses), m.history.Steps, m.history.Episodes)
}

// The files of version 1 are never to be written anew: users have files like them.
func TestAModelOfVersion1StillPlays(t *testing.T) {
	m := testenv.Must(LoadFile("testdata/local-v1.model", nil))
	testenv.Equal(t, "local (24,24) seed 5, weights 21956:a0bdb813, Adam 0 0:00000000 0:00000000, losses 250:c70928cd, steps 0 []", contents(m))
	testenv.Equal(t, 50, dragging().wins(t, m))
}

// The weights that its training did not touch are zero, which keeps the file small.
func TestAnElementNetOfVersion1StillPlays(t *testing.T) {
	testenv.Equal(t, 50, picking().wins(t, testenv.Must(LoadFile("testdata/elements-v1.model", nil))))
}

func TestACheckpointOfVersion1StillResumes(t *testing.T) {
	m := testenv.Must(LoadFile("testdata/global-checkpoint-v1.model", nil))
	testenv.Equal(t, "global (24,24) seed 6, weights 22740:f5499a7a, Adam 1 22740:6ed95af2 22740:3c836fd0, losses 250:ece13859, steps 8 [{2 true} {4 true} {6 true} {8 true}]", contents(m))
	testenv.OK(t, Reinforce(t.Context(), m, dragging().pool(t, 1), &ReinforceOptions{Steps: 16}))
	testenv.Equal(t, []int{16, 2, 50}, []int{m.History().Steps, m.optimizer.Updates, dragging().wins(t, m)})
}

// enveloped returns the file that holds a JSON text.
func enveloped(t *testing.T, text string) *bytes.Buffer {
	file := bytes.NewBufferString("dialogkit-model wob-agent 1\n")
	zipped := testenv.Must(gzip.NewWriterLevel(file, gzip.NoCompression))
	testenv.Must(zipped.Write([]byte(text)))
	testenv.OK(t, zipped.Close())
	return file
}

func TestHugeDeclaredSizesAreRefusedBeforeAnyMemoryIsTaken(t *testing.T) {
	for sizes, cause := range map[string]string{
		`"width":2048,"height":2048`:              "0 weights; expected 37",
		`"width":1000000000,"height":24`:          "1000000000x24",
		`"width":-8,"height":-8`:                  "-8x-8",
		`"width":99999999999999999999,"height":8`: `"width"`,
	} {
		file := enveloped(t, `{"architecture":"global",`+sizes+`}`)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Load(file, nil)
		runtime.ReadMemStats(&after)
		testenv.WantError(t, err, "damaged", cause)
		if taken := after.TotalAlloc - before.TotalAlloc; taken > 4<<20 {
			t.Errorf("%s took %d bytes", sizes, taken)
		}
	}
}

func TestBadFiles(t *testing.T) {
	m := testenv.Must(New(GlobalCNN, smallView, 0))
	for cause, spoil := range map[string]func(*savedModel){
		"does not fit": func(s *savedModel) {
			s.Optimizer = nn.Adam{Updates: math.MaxInt, Mean: s.Weights, Square: make(nn.Numbers, len(s.Weights))}
		},
		"episode 2 ends at step 3": func(s *savedModel) { s.History = History{Steps: 9, Episodes: []Ending{{Step: 3}, {Step: 3}}} },
		"episode 1 ends at step 3": func(s *savedModel) { s.History = History{Steps: 2, Episodes: []Ending{{Step: 3}}} },
		"unknown architecture":     func(s *savedModel) { s.Architecture = "deep" },
		"optimiser":                func(s *savedModel) { s.Optimizer.Updates = 1 },
		"-1 steps":                 func(s *savedModel) { s.History.Steps = -1 },
		"not finite":               func(s *savedModel) { s.Weights = nn.Numbers{float32(math.NaN())} },
	} {
		s := savedModel{Architecture: GlobalCNN, Width: smallView.X, Height: smallView.Y, Weights: m.weights}
		spoil(&s)
		var file bytes.Buffer
		testenv.OK(t, modelfile.Write(&file, modelKind, modelVersion, s))
		_, err := Load(&file, nil)
		testenv.WantError(t, err, "damaged", cause)
	}
	_, err := LoadFile(testenv.Write(t, "next.model", "dialogkit-model wob-agent 2\n"), nil)
	testenv.WantError(t, err, "next.model", "version 2")
	file := saved(t, m)
	_, err = Load(bytes.NewReader(file), &LoadOptions{MaxModelBytes: 1000})
	testenv.WantError(t, err, "MaxModelBytes")
	for seed := range 10 {
		if loaded, err := Load(bytes.NewReader(testenv.Damaged(file).Example(seed)), nil); err == nil && !slices.Equal(m.weights, loaded.weights) {
			t.Error("a damaged file gave other weights")
		}
	}
}

// FuzzLoad takes its input as a file, and also as the JSON inside one, which the checksum would else keep from the fuzzer.
// There each $ stands for numbers enough for a LocalCNN, so that the inputs stay short.
func FuzzLoad(f *testing.F) {
	fresh := testenv.Must(New(LocalCNN, smallView, 0))
	for i, w := range fresh.weights {
		fresh.weights[i] = max(w, -w) // so that they serve as Adam's squares too
	}
	numbers := string(testenv.Must(nn.Numbers(fresh.weights).MarshalText()))
	f.Add(`{"architecture":"local","width":9,"height":17,"seed":3,"weights":"$"}`)
	f.Add(`{"architecture":"local","width":8,"height":8,"weights":"$","optimizer":{"updates":2,"mean":"$","square":"$"},` +
		`"history":{"losses":[1.5],"steps":4,"episodes":[{"step":3,"success":true}]}}`)
	f.Add(`{"architecture":"global","width":2048,"height":2048,"weights":"AACAfw=="}`)
	f.Add("dialogkit-model wob-agent 1\n" + string(testenv.Gzip([]byte("{}"))))
	f.Fuzz(func(t *testing.T, text string) {
		for _, file := range []*bytes.Buffer{bytes.NewBufferString(text), enveloped(t, strings.Replace(text, "$", numbers, 3))} {
			if m, err := Load(file, &LoadOptions{MaxModelBytes: 1 << 20}); err == nil {
				checkUsable(t, m)
			}
		}
	})
}

func checkUsable(t *testing.T, m *Model) {
	testenv.Equal(t, contents(m), contents(testenv.Must(Load(bytes.NewReader(saved(t, m)), nil))))
	if m.net.cells() > 100 {
		return // too slow to play
	}
	action, err := m.Agent().Act(t.Context(), wob.Observation{Screenshot: image.NewRGBA(image.Rectangle{Max: m.net.view})})
	testenv.OK(t, err)
	testenv.OK(t, action.Check())
	testenv.OK(t, m.optimizer.Update(m.weights, make([]float32, len(m.weights)), 0.001, maxNorm))
}
