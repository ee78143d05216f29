package nlg

import (
	"embed"
	"io"

	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/file/tree"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/internal/text/template"
	"github.com/dialogkit/dialogkit/ontology"
)

// Phrases are a language's templates for any domain, and its ways to write values and to hesitate.
type Phrases struct {
	// Unspaced is true for a language that puts no space between sentences.
	Unspaced  bool
	Templates ontology.Templates
}

const phrasesVersion = 1

//go:embed phrases
var builtin embed.FS

func builtinLangs() []string { return []string{"en", "zh", "es", "de", "fr"} }

// BuiltinPhrases returns a copy of the phrases for "en", "zh", "es", "de" or "fr".
func BuiltinPhrases(lang string) (Phrases, error) {
	file, err := builtin.Open("phrases/" + lang + ".yaml")
	if err != nil {
		return Phrases{}, suggest.Unknown("language", lang, builtinLangs())
	}
	return ReadPhrases(file)
}

// ReadPhrases loads phrases from YAML or JSON, with the fields version, unspaced and templates.
func ReadPhrases(r io.Reader) (Phrases, error) {
	root, err := tree.Read(r, textio.MaxDocumentBytes, textio.MaxDepth)
	if err == nil && root.Field("version").Exists() {
		err = textio.CheckVersion("phrase file", root.Field("version").Int(), phrasesVersion)
	}
	if err != nil {
		return Phrases{}, textio.InFile(r, err)
	}
	p := Phrases{root.Only("version", "unspaced", "templates").Field("unspaced").Bool(), ontology.Templates{}}
	for key, list := range root.Field("templates").Required().Entries() {
		p.Templates[key] = list.Texts()
		for _, item := range list.Items() {
			_, err := template.Parse(item.Text())
			item.Fail(err)
		}
	}
	return p, textio.InFile(r, root.Err())
}
