package dstc5

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/python/pytext"
)

// Project carries tags from a translation back to the transcript, as the official baseline does, and
// returns that with its markup. There is a tag, such as B-loc_HOTEL or O, for each of the translation's words.
func Project(transcript string, t dialog.Translation, tags []string) (string, error) {
	if count := len(pytext.Fields(t.Text)); count != len(tags) {
		return "", fmt.Errorf("there are %d tags for %d words", len(tags), count)
	}
	openings := make([]string, len(tags))
	for i, tag := range tags {
		if name, category, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(tag, "B-"), "I-"), "_"); tag != "O" {
			openings[i] = name + ` cat="` + category + `"`
		}
	}
	return project(transcript, t, openings)
}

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
