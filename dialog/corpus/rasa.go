package corpus

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/file/tree"
	"github.com/dialogkit/dialogkit/ontology"
)

// Rasa is what Rasa's NLU training data holds.
type Rasa struct {
	// Dialogs have one turn each. The intent is an inform of [dialog.SlotPurpose], and a retrieval
	// intent keeps its whole name, such as chitchat/ask_weather. Each entity is an inform, whose value
	// has been through the synonyms, as in Rasa. An entity with a role is the slot entity.role.
	Dialogs []dialog.Dialog
	// Domain has the intents, and an open slot for each entity. Lookup tables are a slot's examples,
	// synonyms its wording, and regular expressions its pattern if all of its values match them.
	Domain ontology.Domain
	// Skipped says what was left out, and on which line.
	Skipped []string
}

// ReadRasa reads a file of Rasa's NLU training data, in YAML, into a domain of the given name.
// The data is held in memory, so MaxRecordBytes limits the whole file, and MaxSentences its examples.
func ReadRasa(r io.Reader, domain string, opts *Options) (Rasa, error) {
	p := rasaParser{Options: opts.withDefaults(), domain: domain}
	data, err := p.readText(r)
	if err == nil {
		err = p.readFile(data)
	}
	if err == nil {
		err = p.build()
	}
	if err != nil {
		return Rasa{}, textio.InFile(r, err)
	}
	return p.Rasa, nil
}

// ReadRasaFS is [ReadRasa] for several files, whose synonyms, lookup tables and regular expressions
// serve them all. It reads those that match a pattern of [fs.Glob]; "." is the whole of fsys.
// Of a folder it takes the YAML files at any depth, but for those that are hidden or are Rasa's test data.
func ReadRasaFS(fsys fs.FS, pattern, domain string, opts *Options) (Rasa, error) {
	p := rasaParser{Options: opts.withDefaults(), domain: domain}
	roots := []string{pattern}
	if _, err := fs.Stat(fsys, pattern); err != nil {
		if roots, _ = fs.Glob(fsys, pattern); roots == nil {
			return Rasa{}, err
		}
	}
	for _, root := range roots {
		if err := p.readTree(fsys, root); err != nil {
			return Rasa{}, err
		}
	}
	if p.files == 0 {
		return Rasa{}, errors.New(`no YAML file has Rasa's training data, which is under the field "nlu"`)
	}
	if p.otherFiles != nil {
		p.Skipped = append(p.Skipped, `the files without the field "nlu": `+strings.Join(p.otherFiles, ", "))
	}
	if err := p.build(); err != nil {
		return Rasa{}, err
	}
	return p.Rasa, nil
}

type rasaParser struct {
	Rasa
	Options
	domain string

	file             string // being read, if there are several
	files, sentences int
	otherFiles       []string // such as stories

	examples                   []rasaExample
	synonyms, regexes, lookups []rasaList
}

// A rasaPlace is a line of a file.
type rasaPlace struct {
	file string
	line int
}

func (at rasaPlace) String() string {
	return strings.TrimPrefix(fmt.Sprintf("%s: line %d", at.file, at.line), ": ")
}

// A rasaList is a synonym, a regex or a lookup table.
type rasaList struct {
	at    rasaPlace
	name  string
	items []string
}

func (p *rasaParser) at(n tree.Node) rasaPlace { return rasaPlace{p.file, n.Line()} }

func (p *rasaParser) skip(at rasaPlace, format string, args ...any) {
	p.Skipped = append(p.Skipped, at.String()+": "+fmt.Sprintf(format, args...))
}

var errNoNLU = errors.New(`expected Rasa's training data, with the field "nlu"`)

func (p *rasaParser) readFile(data []byte) error {
	root, err := tree.Parse(data, p.MaxRecordBytes, p.MaxDepth)
	if err != nil {
		return textio.SetBy("MaxRecordBytes", err)
	}
	if !root.IsMapping() || !root.Field("nlu").Exists() {
		return errNoNLU
	}
	p.files++
	var items []tree.Node
	for name, n := range root.Pairs() {
		switch strings.ToLower(name) {
		case "nlu":
			items = append(items, n.Items()...)
		case "version":
		default:
			p.skip(p.at(n), "%s, which is not for understanding", name)
		}
	}
	for _, n := range items {
		p.readItem(n)
	}
	return root.Err()
}

func (p *rasaParser) readItem(n tree.Node) {
	n.Only("intent", "synonym", "regex", "lookup", "examples", "metadata")
	if n.Field("metadata").Exists() {
		p.skip(p.at(n), "metadata")
	}
	list := func(kind string) rasaList {
		l := rasaList{at: p.at(n), name: composed(n.Field(kind))}
		p.readExamples(n.Field("examples"), func(_ rasaPlace, text string) { l.items = append(l.items, text) })
		return l
	}
	switch {
	case n.Field("intent").Exists():
		p.readIntent(n)
	case n.Field("synonym").Exists():
		p.synonyms = append(p.synonyms, list("synonym"))
	case n.Field("regex").Exists():
		p.regexes = append(p.regexes, list("regex"))
	case n.Field("lookup").Exists():
		p.lookups = append(p.lookups, list("lookup"))
	default:
		n.Fail(errors.New("expected an intent, a synonym, a regex or a lookup"))
	}
}

// composed spells the lists as finish spells the dialogs.
func composed(n tree.Node) string { return norm.NFC.String(n.Text()) }

func (p *rasaParser) readExamples(n tree.Node, add func(at rasaPlace, text string)) {
	if n.IsList() {
		for _, item := range n.Items() {
			if item.IsMapping() {
				if item.Only("text", "metadata").Field("metadata").Exists() {
					p.skip(p.at(item), "metadata")
				}
				item = item.Field("text").Required()
			}
			add(p.at(item), composed(item))
		}
		return
	}
	at, block := p.at(n), composed(n)
	if n.Block() == '>' && strings.Contains(block, " - ") {
		n.Fail(errors.New(`">" joins the examples into one; write "examples: |"`))
	}
	for line := range strings.Lines(block) {
		if n.Block() != 0 {
			at.line++
		}
		text, listed := strings.CutPrefix(strings.TrimSpace(line), "-")
		if text = strings.TrimSpace(text); listed && text != "" {
			add(at, text)
		} else if text != "" {
			p.skip(at, "the line %.60q, which does not start with -", text)
		}
	}
}
