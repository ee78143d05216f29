package multiwoz

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/text/canon"
	"github.com/dialogkit/dialogkit/ontology"
)

const (
	none     = "none"
	dontCare = "dontcare"
)

// A correction gives the value that some labels are taken for. It holds in the slots that it names,
// as slot or domain/slot, or else in all.
type correction struct{ slots, value, labels string }

// The corrections are applied in this order, each to the result of those before. The facts are TRADE's.
var corrections = []correction{
	{"", "guest house", "guesthouse|guesthouses|guest"},
	{"", "multiple sports", "mutiple sports|mutliple sports|sports"},
	{"", "swimming pool", "swimmingpool|pool"},
	{"", "concert hall", "concerthall|concert"},
	{"", "nightclub", "night club"},
	{"", "museum", "mus|musuem"},
	{"", "architecture", "ol|architectural"},
	{"", "college", "colleges|coll"},
	{"", "church", "churches"},
	{"", "centre", "ce|cen|center|scentre|in town|city center|near city center|town center|town centre"},
	{"", "centre", "center of town|centre of town|centre of cambridge"},
	{"", "north", "in the north|north part of town"},
	{"", "east", "east side|east area"},
	{"", "south", "the south"},
	{"", "west", "west part of town"},
	{"", "moderate", "mo|mode|moderate -ly"},
	{"", "monday", "monda"},
	{"", "friday", "next friday"},
	{"", "free", "free parking"},
	{"", "yes", "y|free internet"},
	{"", "no", "n|does not"},
	{"", "3", "3 ."},
	{"", "4", "4 star|4 stars"},
	{"", dontCare, "any|does not care"},
	{"", none, "|not|not men|not mentioned|not mendtioned|cb30aq|0 star rarting|fun|art"},

	{"hotel/type", none, "nigh|moderate -ly priced|bed and breakfast|centre|venetian|intern|a cheap -er hotel"},
	{"hotel/type", "hotel", "4|3 star hotel|hotel with free parking and free wifi"},
	{"internet", none, "4"},
	{"internet", "yes", "free"},
	{"hotel/pricerange", none, "2"},
	{"pricerange", "cheap", "ch"},
	{"attraction/type", none, "m|gastropub|la raza|galleria|gallery|science"},
	{"area", none, "moderate"},
	{"area", "north", "no"},
	{"area", "west", "we"},
	{"area", "centre", "cent"},
	{"restaurant/area", none, "cambridge|silver street|stansted airport"},
	{"attraction/area", none, "ely|norwich|museum|same area as hotel"},
	{"day", none, "t|no"},
	{"day", "wednesday", "we"},
}

// cleanValue returns the text under which a value is compared, which is none if it counts as unset.
func cleanValue(plain ontology.Key, text string) string {
	text = respell(text)
	for _, c := range corrections {
		applies := c.slots == "" || c.slots == plain.Slot || strings.Contains(c.slots, "/") && c.slots == plain.String()
		if applies && strings.Contains(c.labels, text) && slices.Contains(strings.Split(c.labels, "|"), text) {
			text = c.value
		}
	}
	return text
}

var (
	marks = strings.NewReplacer("b&b", "bed and breakfast", "b and b", "bed and breakfast", "‘", "'", "’", "'",
		";", ",", "/", " and ", "-", " ", `"`, "", "<", "", ">", "", "@", "", "(", "", ")", "")
	// Punctuation is a word of its own, but for that within a number.
	punctuation = regexp.MustCompile(`\d(?:[?.,!]\d+)+|[?.,!]`)

	respelt = map[string]string{
		"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6",
		"seven": "7", "eight": "8", "nine": "9", "ten": "10", "eleven": "11", "twelve": "12",
		"don't": "do not", "doesn't": "does not", "didn't": "did not", "can't": "cannot", "i'm": "i am",
		"upmarket": "expensive", "pricerange": "price range", "anywhere": "any where",
		"cheaper": "cheap -er", "cheaply": "cheap -ly", "moderately": "moderate -ly", "expensively": "expensive -ly",
		"restaurants": "restaurant -s", "hotels": "hotel -s", "places": "place -s", "venues": "venue -s",
		"areas": "area -s", "prices": "price -s", "children": "child -s", "kids": "kid -s", "hours": "hour -s",
	}
)

// respell puts a value in lower case and plain words, with numbers as digits.
func respell(text string) string {
	text = punctuation.ReplaceAllStringFunc(marks.Replace(strings.ToLower(text)), func(found string) string {
		if len(found) > 1 {
			return found
		}
		return " " + found + " "
	})
	var out []string
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, "'s", " s")) {
		word = strings.Trim(word, "'")
		word = cmp.Or(respelt[word], word)
		if last := len(out) - 1; last >= 0 && canon.IsDigits(out[last]) && canon.IsDigits(word) {
			out[last] += word
		} else if word != "" {
			out = append(out, word)
		}
	}
	return strings.Join(out, " ")
}
