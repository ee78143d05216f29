package words_test

import (
	"testing"

	"github.com/dialogkit/dialogkit/internal/testenv"
	"github.com/dialogkit/dialogkit/internal/words"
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
