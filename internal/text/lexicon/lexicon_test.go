package lexicon_test

import (
	"fmt"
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
		for _, phrase := range []string{"harbinger", "old town", "three", "A113", "西湖"} {
			l.Add(phrase, phrase)
		}
		for text, want := range map[string]grades{
			"OLD-Tówn": {"old town": lexicon.Exact}, "oldtown": {"old town": lexicon.Exact}, "去西湖吧": {"西湖": lexicon.Exact},
			"harbingers": {"harbinger": lexicon.Inflected}, "hrabinger": {"harbinger": lexicon.Near}, "superharbinger": {"harbinger": lexicon.Inside},
			"the town": {"old town": lexicon.Partial}, "there": {}, "A114": {},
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
