package missed

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/dialogkit/dialogkit/internal/text/words"
)

// A Group is the turns that have one unread word in common. Turns without any are grouped by what had been asked.
type Group struct {
	Word  string `json:"word,omitempty"`
	Turns []Turn `json:"turns"`
}

// group puts each turn with the one of its unread words that the most turns have.
func group(turns []Turn) (groups []Group) {
	counts := map[string]int{}
	for _, t := range turns {
		for _, word := range wordsOf(t) {
			counts[word]++
		}
	}
	places := map[[2]string]int{}
	for _, t := range turns {
		key := [2]string{"", t.Asked}
		if own := wordsOf(t); own != nil {
			key = [2]string{slices.MaxFunc(own, func(a, b string) int { return cmp.Or(counts[a]-counts[b], len(a)-len(b)) }), ""}
		}
		if _, known := places[key]; !known {
			places[key], groups = len(groups), append(groups, Group{Word: key[0]})
		}
		groups[places[key]].Turns = append(groups[places[key]].Turns, t)
	}
	slices.SortStableFunc(groups, func(a, b Group) int { return len(b.Turns) - len(a.Turns) })
	return groups
}

func wordsOf(t Turn) (all []string) {
	for _, run := range t.Unread {
		all = append(all, strings.FieldsFunc(words.Fold(run), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Write writes groups in Rasa's YAML, which a bot can learn from once each group has been given its intent.
// A text that a group has several times stands once.
func Write(w io.Writer, groups []Group) error {
	var out strings.Builder
	out.WriteString("# Give each group its intent, move the examples that do not belong there, and delete the rest.\nnlu:\n")
	for _, g := range groups {
		var texts, dialogs, asked []string
		for _, t := range g.Turns {
			texts, dialogs, asked = append(texts, asExample(t.Text)), append(dialogs, t.Dialog), append(asked, cmp.Or(t.Asked, "nothing"))
		}
		dialogs = distinct(dialogs)
		fmt.Fprintf(&out, "\n  # %s, after: %s\n", g.title(), asExample(strings.Join(distinct(asked), ", ")))
		fmt.Fprintf(&out, "  # dialog %s\n", asExample(strings.Join(dialogs[max(len(dialogs)-mostDialogs, 0):], ", ")))
		fmt.Fprintf(&out, "  - intent: UNLABELLED\n    examples: |\n      - %s\n", strings.Join(distinct(texts), "\n      - "))
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// A group's comment names at most this many dialogs.
const mostDialogs = 3

func (g Group) title() string {
	title := fmt.Sprintf("%d turns", len(g.Turns))
	if len(g.Turns) == 1 {
		title = "1 turn"
	}
	if g.Word != "" {
		title += fmt.Sprintf(" with %q", g.Word)
	}
	return title
}

// asExample keeps a user's text on its line, and free of the square brackets that would mark a value.
func asExample(text string) string {
	fields := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) })
	return strings.NewReplacer("[", "(", "]", ")").Replace(strings.Join(fields, " "))
}

func distinct(items []string) (kept []string) {
	seen := map[string]bool{}
	for _, item := range items {
		if !seen[item] {
			seen[item], kept = true, append(kept, item)
		}
	}
	return kept
}
