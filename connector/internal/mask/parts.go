package mask

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// maxNameWords is the most words of a name or an address. A longer secret is a sentence, whose words are common.
	maxNameWords = 10
	// minDigits keeps the 4 of "4 Mill Lane" from hiding every 4.
	minDigits = 4
	// subscriberDigits end a phone number, whatever country or area code comes first.
	subscriberDigits = 7
	maxPieceRunes    = 64
)

// commonWords tell nothing of a person. Written with a capital, as the names Do and An are, they are hidden too.
const commonWords = " am an and are at be but by com da de del der di do el for from in is it la le me my name no not of on or " +
	"so that the this to van von was we what who why with yes you your "

// parts returns what gives a secret away when it stands alone: the words of a name, and the groups of a number.
func parts(secret string) (found []string) {
	words := strings.FieldsFunc(secret, func(r rune) bool { return !isWordRune(r) && !isAccent(r) })
	if len(words) > maxNameWords {
		return nil
	}
	for _, word := range words {
		switch runes := []rune(word); {
		case isEastAsianName(runes):
			found = append(found, surnameAndGivenName(runes)...)
		case !slices.ContainsFunc(runes, unicode.IsLetter):
			if len(runes) >= minDigits {
				found = append(found, word)
			}
		case len(runes) > 1 && !strings.Contains(commonWords, " "+word+" "):
			found = append(found, word)
		}
	}
	digits := slices.DeleteFunc([]rune(secret), func(r rune) bool { return !unicode.IsDigit(r) })
	for start := 0; len(digits)-start >= subscriberDigits && len(digits) <= maxPieceRunes; start++ {
		found = append(found, string(digits[start:]))
	}
	return found
}

// isEastAsianName says that a word may be a whole name without a space, or one half of a name with one.
func isEastAsianName(word []rune) bool {
	isOther := func(r rune) bool { return !unicode.In(r, unicode.Han, unicode.Hangul) }
	return len(word) <= 4 && !slices.ContainsFunc(word, isOther)
}

// surnameAndGivenName takes the first character for the surname, or the first two of four.
func surnameAndGivenName(name []rune) []string {
	cut := max(1, len(name)/2)
	return []string{string(name), string(name[:cut]), string(name[cut:])}
}

// pieces cuts a long secret between words, so that a search that fails has never gone far.
func pieces(secret string) (cut []string) {
	start, count, previous := 0, 0, ' '
	for at, r := range secret {
		count++
		startsWord := isWordRune(r) && !joins(previous, r) && !isAccent(previous)
		if count > maxPieceRunes && startsWord && len(secret)-at > maxPieceRunes*utf8.UTFMax {
			cut, start, count = append(cut, secret[start:at]), at, 0
		}
		previous = r
	}
	return append(cut, secret[start:])
}
