//go:build unix

package peers_test

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/metrics"
)

// All are distinct, since sacreBLEU remembers the lines that it has tokenized.
const sentences = 100_000

func decode[T any](b *testing.B, path string) (v T) {
	testenv.OK(b, json.Unmarshal(testenv.Must(textio.ReadAll(testenv.Open(b, path), textio.MaxRecordBytes)), &v))
	return v
}

type sgdTurn struct {
	Utterance string
	Frames    []struct {
		Slots []struct {
			Slot  string
			Start int
			End   int `json:"exclusive_end"`
		}
	}
}

// english returns utterances of SGD's training split, and their slots as IOB2 tags.
func english(b *testing.B) (texts, tags []string) {
	seen := map[string]bool{}
	for _, path := range testenv.Must(filepath.Glob(filepath.Join(testenv.Data(b, "sgd/train"), "dialogues_*"))) {
		for _, d := range decode[[]struct{ Turns []sgdTurn }](b, path) {
			for _, turn := range d.Turns {
				if text := strings.Join(strings.Fields(turn.Utterance), " "); !seen[text] && text != "" {
					seen[text], texts, tags = true, append(texts, text), append(tags, turn.tags())
				}
				if len(texts) == sentences {
					return texts, tags
				}
			}
		}
	}
	b.Fatalf("SGD has only %d distinct utterances", len(texts))
	return nil, nil
}

func (t sgdTurn) tags() string {
	tokens := words.Split(nil, t.Utterance)
	var spans []metrics.Span
	for _, s := range t.Frames[0].Slots {
		start := slices.IndexFunc(tokens, func(token words.Token) bool { return token.End > s.Start })
		end := slices.IndexFunc(append(slices.Clip(tokens), words.Token{Start: s.End}), func(token words.Token) bool { return token.Start >= s.End })
		if start >= 0 && start < end && !slices.ContainsFunc(spans, func(other metrics.Span) bool { return other.Start < end && start < other.End }) {
			spans = append(spans, metrics.Span{Start: start, End: end, Type: s.Slot})
		}
	}
	return strings.Join(testenv.Must(metrics.Tagging{}.Tags(spans, len(tokens))), " ")
}

// chinese joins halves of CrossWOZ's utterances, of which there are too few.
func chinese(b *testing.B) (texts []string) {
	dialogs := decode[map[string]struct{ Messages []struct{ Content string } }](b, testenv.Data(b, "crosswoz/val_zh.json.gz"))
	var utterances [][]rune
	for _, id := range slices.Sorted(maps.Keys(dialogs)) {
		for _, m := range dialogs[id].Messages {
			utterances = append(utterances, []rune(strings.Join(strings.Fields(m.Content), " ")))
		}
	}
	random, seen := rand.New(rand.NewPCG(1, 1)), map[string]bool{}
	for len(texts) < sentences {
		front, back := utterances[random.IntN(len(utterances))], utterances[random.IntN(len(utterances))]
		if text := string(front[:len(front)/2]) + string(back[len(back)/2:]); !seen[text] {
			seen[text], texts = true, append(texts, text)
		}
	}
	return texts
}

// garble replaces one piece in each line, and a sixth of the others, by pieces of other lines.
func garble(lines []string, separator string) []string {
	random, garbled := rand.New(rand.NewPCG(2, 2)), make([]string, len(lines))
	for i, line := range lines {
		pieces := strings.Split(line, separator)
		sure := random.IntN(len(pieces))
		for at := range pieces {
			if at == sure || random.IntN(6) == 0 {
				other := strings.Split(lines[random.IntN(len(lines))], separator)
				pieces[at] = other[random.IntN(len(other))]
			}
		}
		garbled[i] = strings.Join(pieces, separator)
	}
	return garbled
}
