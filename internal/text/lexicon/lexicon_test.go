package lexicon_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/internal/text/words"
)

func TestFindGradesMatches(t *testing.T) {
	type grades = map[string]lexicon.Quality
	// Many phrases with one head must not crowd the others out.
	for _, crowd := range []int{0, 26 * 26} {
		l := lexicon.New[string](true)
		for i := range crowd {
			l.Add(fmt.Sprintf("harbourside%c%cxx", 'a'+i/26, 'a'+i%26), "crowd")
		}
		for _, phrase := range []string{"harbinger", "old town", "three", "A113", "西湖", "tea", "box"} {
			l.Add(phrase, phrase)
		}
		for text, want := range map[string]grades{
			"OLD-Tówn": {"old town": lexicon.Exact}, "oldtown": {"old town": lexicon.Exact}, "去西湖吧": {"西湖": lexicon.Exact},
			"harbingers": {"harbinger": lexicon.Inflected}, "hrabinger": {"harbinger": lexicon.Near}, "superharbinger": {"harbinger": lexicon.Inside},
			"the town": {"old town": lexicon.Partial}, "there": {}, "A114": {},
			"teas": {"tea": lexicon.Inflected}, "boxes": {"box": lexicon.Inflected}, "team": {}, "teases": {},
		} {
			got := grades{}
			for _, m := range l.Find(nil, words.Split(nil, text)) {
				if known, ok := got[m.Entry]; m.Entry != "crowd" && (!ok || m.Quality < known) {
					got[m.Entry] = m.Quality
				}
			}
			testenv.Equal(t, map[string]grades{text: want}, map[string]grades{text: got})
		}
	}
}

// madeUp returns a phrase of two words of three or four syllables.
func madeUp(rng *rand.Rand) string {
	var text []byte
	for range 2 {
		for range 3 + rng.IntN(2) {
			text = append(text, "bdfgklmnprstvz"[rng.IntN(14)], "aeiou"[rng.IntN(5)])
		}
		text = append(text, ' ')
	}
	return string(text)
}

func TestEveryPhraseOfManyIsFoundDespiteATypo(t *testing.T) {
	rng, l := rand.New(rand.NewPCG(1, 2)), lexicon.New[int](true)
	phrases := make([]string, 3000)
	for i := range phrases {
		phrases[i] = madeUp(rng)
		l.Add(phrases[i], i)
	}
	for i, phrase := range phrases {
		found := l.Find(nil, words.Split(nil, phrase[:3]+"x"+phrase[4:]))
		if !slices.Contains(found, lexicon.Match[int]{Entry: i, End: 2, Quality: lexicon.Near}) {
			t.Fatalf("%q with a typo gives %v", phrase, found)
		}
	}
}

func BenchmarkAdd(b *testing.B) {
	for _, size := range []int{10_000, 100_000} {
		rng, phrases := rand.New(rand.NewPCG(1, 2)), make([]string, size)
		for i := range phrases {
			phrases[i] = madeUp(rng)
		}
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				l := lexicon.New[int](true)
				for i, phrase := range phrases {
					l.Add(phrase, i)
				}
			}
		})
	}
}
