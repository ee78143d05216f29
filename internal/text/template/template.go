// Package template parses sentence templates: {placeholders}, (one|other) alternatives,
// [optional] parts, and a weight such as *3 at the end of an alternative or of the whole.
package template

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A Template is a sequence of parts, with its weight among its alternatives.
type Template struct {
	Parts  []Part
	Weight float64
}

// A Part is literal text, a placeholder or a choice.
type Part struct {
	Text, Name string
	Choices    []Template
}

const (
	special  = `\{}[]()|*`
	maxDepth = 20
)

// Escape returns a template for exactly that text.
func Escape(text string) string {
	var out strings.Builder
	for _, r := range text {
		if strings.ContainsRune(special, r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// Parse reads a template. Round brackets without a bar are plain text.
func Parse(text string) (Template, error) {
	p := parser{rest: text}
	t, err := p.sequence(0)
	if err == nil && p.rest != "" {
		err = fmt.Errorf(`stray %q; write \%s for the character itself`, p.rest[:1], p.rest[:1])
	}
	if err != nil {
		return t, fmt.Errorf("template %.60q: %w", text, err)
	}
	return t, nil
}

type parser struct{ rest string }

func (p *parser) take(prefix string) (ok bool) {
	p.rest, ok = strings.CutPrefix(p.rest, prefix)
	return ok
}

// sequence reads up to a bar, a closing bracket or the end.
func (p *parser) sequence(depth int) (Template, error) {
	t := Template{Weight: 1}
	if depth > maxDepth {
		return t, fmt.Errorf("brackets nest more than %d deep", maxDepth)
	}
	var text strings.Builder // since the last placeholder or bracket
	for p.rest != "" && !strings.ContainsAny(p.rest[:1], "|)]}") {
		if strings.ContainsAny(p.rest[:1], "{([") {
			t.addText(text.String())
			text.Reset()
		}
		var err error
		switch {
		case p.take("{"):
			var name string
			var closed bool
			if name, p.rest, closed = strings.Cut(p.rest, "}"); !closed || name == "" {
				return t, errors.New("expected a placeholder such as {value}")
			}
			t.Parts = append(t.Parts, Part{Name: name})
		case p.take("("):
			err = p.choice(&t, ")", depth)
		case p.take("["):
			err = p.choice(&t, "]", depth)
		case p.atWeight():
			err = p.weight(&t)
		default:
			if p.take(`\`) && p.rest == "" {
				return t, errors.New("it ends in a backslash")
			}
			text.WriteByte(p.rest[0])
			p.rest = p.rest[1:]
		}
		if err != nil {
			return t, err
		}
	}
	t.addText(text.String())
	t.Parts = joinTexts(t.Parts)
	return t, nil
}

// joinTexts makes one part of each run of literal ones.
func joinTexts(parts []Part) (joined []Part) {
	for len(parts) > 0 {
		var text strings.Builder
		for ; len(parts) > 0 && parts[0].Text != ""; parts = parts[1:] {
			text.WriteString(parts[0].Text)
		}
		if text.Len() > 0 {
			joined = append(joined, Part{Text: text.String()})
		} else {
			joined, parts = append(joined, parts[0]), parts[1:]
		}
	}
	return joined
}

func (t *Template) addText(text string) {
	if text != "" {
		t.Parts = append(t.Parts, Part{Text: text})
	}
}

func (p *parser) choice(t *Template, closing string, depth int) error {
	var choices []Template
	for more := true; more; more = p.take("|") {
		option, err := p.sequence(depth + 1)
		if err != nil {
			return err
		}
		choices = append(choices, option)
	}
	switch {
	case !p.take(closing):
		return fmt.Errorf("a %s is missing", closing)
	case closing == "]":
		// Without weights the part is left out half the time.
		t.Parts = append(t.Parts, Part{Choices: append(choices, Template{Weight: float64(len(choices))})})
	case len(choices) == 1:
		t.addText("(")
		t.Parts = append(t.Parts, choices[0].Parts...)
		t.addText(")")
	default:
		t.Parts = append(t.Parts, Part{Choices: choices})
	}
	return nil
}

// atWeight is true at a star that a final number follows. Any other star is plain text.
func (p *parser) atWeight() bool {
	if p.rest[0] != '*' {
		return false
	}
	_, err := strconv.ParseFloat(p.afterStar(), 64)
	return err == nil
}

// afterStar returns what lies between a star and the end of its alternative, or "" if another star does.
func (p *parser) afterStar() string {
	switch end := strings.IndexAny(p.rest[1:], "|)]*") + 1; {
	case end == 0:
		return p.rest[1:]
	case p.rest[end] == '*':
		return ""
	default:
		return p.rest[1:end]
	}
}

func (p *parser) weight(t *Template) error {
	number := p.afterStar()
	weight, _ := strconv.ParseFloat(number, 64) // atWeight has passed it
	if sound := weight > 0 && weight < 1e9; !sound {
		return fmt.Errorf("the weight %s is not a positive number", number)
	}
	t.Weight, p.rest = weight, p.rest[1+len(number):]
	return nil
}

// Names calls visit for each placeholder.
func (t Template) Names(visit func(name string)) {
	for _, part := range t.Parts {
		if part.Name != "" {
			visit(part.Name)
		}
		for _, choice := range part.Choices {
			choice.Names(visit)
		}
	}
}

// Count returns how often a placeholder occurs in a sentence, at least and at most.
func (t Template) Count(name string) (least, most int) {
	for _, part := range t.Parts {
		low, high := 0, 0
		if part.Name == name {
			low, high = 1, 1
		} else if part.Choices != nil {
			low = math.MaxInt
		}
		for _, choice := range part.Choices {
			l, h := choice.Count(name)
			low, high = min(low, l), max(high, h)
		}
		least, most = least+low, most+high
	}
	return least, most
}

// Expand returns up to limit of the template's sentences, with literal text and placeholders as the functions spell them.
func (t Template) Expand(limit int, text, placeholder func(string) string) []string {
	sentences := []string{""}
	for _, part := range t.Parts {
		var endings, longer []string
		for _, choice := range part.Choices {
			endings = append(endings, choice.Expand(limit, text, placeholder)...)
		}
		if part.Name != "" {
			endings = []string{placeholder(part.Name)}
		} else if part.Text != "" {
			endings = []string{text(part.Text)}
		}
		for i := range min(len(sentences)*len(endings), limit) {
			longer = append(longer, sentences[i/len(endings)]+endings[i%len(endings)])
		}
		sentences = longer
	}
	return sentences
}

// Pick chooses among alternatives by their weights, given a number from 0 up to 1.
func Pick(choices []Template, uniform float64) *Template {
	total := 0.0
	for i := range choices {
		total += choices[i].Weight
	}
	left := uniform * total
	for i := range choices {
		if left -= choices[i].Weight; left < 0 {
			return &choices[i]
		}
	}
	return &choices[len(choices)-1]
}
