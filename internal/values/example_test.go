package values_test

import (
	"fmt"
	"time"

	"github.com/dialogkit/dialogkit/internal/lang"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/internal/values"
)

func ExampleFinder_Find() {
	finder := values.New(lang.Builtin("en"))
	now := time.Date(2027, time.March, 3, 10, 0, 0, 0, time.UTC)

	text := "Send two and a half thousand euros a week from Friday, at quarter to eight"
	tokens := words.Split(nil, text)
	for _, v := range finder.Find(nil, text, tokens, now) {
		fmt.Println(words.Slice(text, tokens[v.Start].Start, tokens[v.End-1].End), v.Readings)
	}
	// Output:
	// two and a half thousand euros [2500]
	// a week from Friday [2027-03-12]
	// at quarter to eight [07:45 19:45]
}
