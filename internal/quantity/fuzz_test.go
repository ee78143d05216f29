package quantity_test

import (
	"math"
	"testing"

	"github.com/dialogkit/dialogkit/internal/quantity"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

func FuzzFind(f *testing.F) {
	for _, text := range []string{"between twenty one and 1,500.5", "a quarter to 3 pm or after 9:30", "the 3rd of May 2027, in 9 days", "下周三下午三点半到5点，一万零三个", "3-5 4/5"} {
		f.Add(text)
	}
	b := ontology.NewBuilder("d")
	slots := []ontology.Slot{ontology.Number(b, "n", math.Inf(-1), math.Inf(1)), ontology.TimeOfDay(b, "t"), ontology.Date(b, "d")}
	f.Fuzz(func(t *testing.T, text string) {
		tokens := words.Split(nil, text)
		for _, s := range slots {
			for _, q := range quantity.Find(nil, s.Info().Kind, tokens, wednesday()) {
				if len(q.Values) == 0 || q.Start < 0 || q.Start >= q.End || q.End > len(tokens) {
					t.Fatalf("%+v among %d tokens", q, len(tokens))
				}
				for _, v := range q.Values {
					if err := s.Check(v); err != nil {
						t.Fatalf("%+v: %v", q, err)
					}
				}
			}
		}
	})
}
