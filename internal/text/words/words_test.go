package words_test

import (
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/internal/text/words"
)

func TestSplit(t *testing.T) {
	const text = "Don’t go to Straße-１２, l'Étoile 西湖 7:30pm?"
	var folded, typed []string
	for _, token := range words.Split(nil, text) {
		folded, typed = append(folded, token.Text), append(typed, words.Slice(text, token.Start, token.End))
	}
	testenv.Equal(t, []string{"dont", "go", "to", "strasse", "12", ",", "l", "etoile", "西", "湖", "7:30pm", "?"}, folded)
	testenv.Equal(t, []string{"Don’t", "go", "to", "Straße", "１２", ",", "l", "Étoile", "西", "湖", "7:30pm", "?"}, typed)
}

func FuzzSplit(f *testing.F) {
	f.Add("Don’t go to Straße-１２, 西湖 at -3 7:30pm?\xff")
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for _, token := range words.Split(nil, text) {
			if token.Text == "" || token.Start < end || token.End <= token.Start || token.End > len([]rune(text)) {
				t.Fatalf("%+v follows a token that ends at %d", token, end)
			}
			end = token.End
		}
	})
}
