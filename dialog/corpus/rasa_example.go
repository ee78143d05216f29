package corpus

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/file/tree"
)

// A rasaExample is a sentence as a file labels it.
type rasaExample struct {
	intent, text string
	entities     []rasaEntity // in the order of the text
}

type rasaEntity struct {
	Entity string `json:"entity"`
	Role   string `json:"role,omitempty"`
	Value  string `json:"value,omitempty"`
	span   dialog.Span
}

// The roles that [WriteRasa] gives an entity which the user does not inform of.
const (
	roleDenied    = "denied"
	roleProposed  = "proposed"
	roleRetracted = "retracted"
)

// meaning returns an entity's act and slot. A role stands for an act only if the intent names that
// act, as those of WriteRasa do. A project may have a role of the same name.
func (e rasaEntity) meaning(intent string) (act dialog.Act, slot string) {
	names := func(act dialog.Act) bool {
		return slices.ContainsFunc(strings.Split(intent, "+"), func(part string) bool {
			return part == string(act) || act != dialog.ActDisconfirm && strings.HasPrefix(part, string(act)+"_")
		})
	}
	switch {
	case e.Role == "":
		return dialog.ActInform, e.Entity
	case e.Role == roleDenied && names(dialog.ActDisconfirm), e.Role == roleRetracted && names(dialog.ActInform):
		return dialog.ActDisconfirm, e.Entity
	case e.Role == roleProposed && names(dialog.ActYesNoQuestion):
		return dialog.ActYesNoQuestion, e.Entity
	}
	return dialog.ActInform, e.Entity + "." + e.Role
}

var (
	annotation = regexp.MustCompile(`\[([^\[\]]+)\](\([^)]+\)|\{[^}]*\}|\[\s*\{.*?\}\s*\])`)
	// Rasa, too, takes such a slip for plain text, brackets and all.
	brokenAnnotation = regexp.MustCompile(`\[[^\[\]]+\](\s+\([\w.:-]+\)|\s+\{\s*"|\([\w.:-]+(\s|$)|\{\s*"|（[^）]+）)`)
)

func (p *rasaParser) readIntent(n tree.Node) {
	intent, found := composed(n.Field("intent")), false
	p.readExamples(n.Field("examples"), func(at rasaPlace, line string) {
		found = true
		e, err := p.readExample(at, line)
		if err == nil {
			err = dialog.UserTurn(e.text).CheckSize(p.MaxUtteranceBytes)
		}
		switch e.intent = intent; {
		case err != nil:
			n.Field("examples").Fail(fmt.Errorf("%.80q: %w", line, err))
		case strings.Contains(e.text, "]") && brokenAnnotation.MatchString(e.text):
			p.skip(at, "the example %.80q, whose entity is not written as [text](entity)", line)
		default:
			p.examples = append(p.examples, e)
		}
	})
	if !found {
		p.skip(p.at(n), "the intent %s, which has no examples", intent)
	}
}

func (p *rasaParser) readExample(at rasaPlace, line string) (e rasaExample, err error) {
	if !strings.Contains(line, "[") {
		return rasaExample{text: line}, nil
	}
	var text strings.Builder
	done, length := 0, 0
	for _, m := range annotation.FindAllStringSubmatchIndex(line, -1) {
		entity, err := p.readEntity(at, line[m[4]:m[5]])
		if err != nil {
			return e, err
		}
		before, said := line[done:m[0]], line[m[2]:m[3]]
		entity.span.Start = length + utf8.RuneCountInString(before)
		entity.span.End = entity.span.Start + utf8.RuneCountInString(said)
		text.WriteString(before + said)
		e.entities, done, length = append(e.entities, entity), m[1], entity.span.End
	}
	e.text = text.String() + line[done:]
	return e, nil
}

func (p *rasaParser) readEntity(at rasaPlace, annotation string) (e rasaEntity, err error) {
	if annotation[0] == '(' {
		e.Entity, e.Value, _ = strings.Cut(annotation[1:len(annotation)-1], ":")
		return e, nil
	}
	if annotation[0] == '{' {
		annotation = "[" + annotation + "]"
	}
	var all []struct{ Entity, Role, Value, Group textio.ID }
	if json.Unmarshal([]byte(annotation), &all) != nil || len(all) == 0 || all[0].Entity == "" {
		return e, errors.New(`expected an annotation such as {"entity": "city"}`)
	}
	if len(all) > 1 {
		p.skip(at, "all entities but the first in %.80s", annotation)
	}
	if all[0].Group != "" {
		p.skip(at, "the group in %.80s", annotation)
	}
	return rasaEntity{Entity: string(all[0].Entity), Role: string(all[0].Role), Value: string(all[0].Value)}, nil
}

// annotated returns the example's line. It leaves out a value that is the text itself, unless a
// reader with the synonyms, which may be nil, would make another of it.
func (e rasaExample) annotated(synonyms *rasaSynonyms) (string, error) {
	var out []byte
	runes, at := []rune(e.text), 0
	for _, entity := range e.entities {
		if entity.span.Start < at || entity.span.End > len(runes) {
			return "", errors.New("a span overlaps another, or runs past the text")
		}
		said := string(runes[entity.span.Start:entity.span.End])
		out, at = fmt.Appendf(out, "%s[%s]", string(runes[at:entity.span.Start]), said), entity.span.End
		if entity.Value == said && (synonyms == nil || synonyms.value(rasaEntity{Entity: entity.Entity}, said) == said) {
			entity.Value = ""
		}
		if entity.Value == "" && entity.Role == "" && !strings.ContainsAny(entity.Entity, ":)") {
			out = fmt.Appendf(out, "(%s)", entity.Entity)
			continue
		}
		details, _ := textio.Marshal(entity) // strings always encode
		// Rasa reads up to the first closing brace.
		out = append(append(out, strings.ReplaceAll(string(details[:len(details)-1]), "}", `\u007d`)...), '}')
	}
	line := strings.TrimSpace(string(out) + string(runes[at:]))
	if strings.ContainsAny(e.text, "[]") && !e.isReadFrom(line) {
		return "", fmt.Errorf("the format cannot hold the square bracket in %.60q", e.text)
	}
	return line, nil
}

func (e rasaExample) isReadFrom(line string) bool {
	read, err := new(rasaParser).readExample(rasaPlace{}, line)
	isSame := read.text == strings.TrimSpace(e.text) && len(read.entities) == len(e.entities)
	return err == nil && isSame && !brokenAnnotation.MatchString(read.text)
}
