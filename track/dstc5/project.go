package dstc5

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/python/pytext"
)

// project carries tags from a translation back to the transcript, as the official baseline does, and
// returns that with its markup. Each of the translation's words has the opening of its tag, or "".
func project(transcript string, t dialog.Translation, openings []string) (string, error) {
	words, byCharacter := pytext.Fields(t.Text), make([]string, utf8.RuneCountInString(transcript))
	rest, passed := transcript, 0
	for _, link := range t.Alignment {
		before, after, found := strings.Cut(rest, link.Word)
		if !found {
			continue
		}
		winner, err := vote(link, words, openings)
		if err != nil {
			return "", err
		}
		rest, passed = after, passed+utf8.RuneCountInString(before)
		for range link.Word {
			byCharacter[passed], passed = winner, passed+1
		}
	}
	return withMarkup(transcript, byCharacter), nil
}

// vote gives each character of the aligned words a vote. A tag wins a tie with none, and the first a tie with others.
func vote(link dialog.Link, words, openings []string) (winner string, err error) {
	votes := map[string]int{}
	for _, target := range link.Targets {
		if target < 0 || target >= len(words) {
			return "", fmt.Errorf("%q is aligned with word %d of a translation that has %d", link.Word, target, len(words))
		}
		votes[openings[target]] += utf8.RuneCountInString(words[target])
	}
	for _, target := range link.Targets {
		if opening := openings[target]; votes[opening] > votes[winner] || winner == "" && votes[opening] == votes[""] {
			winner = opening
		}
	}
	return winner, nil
}
