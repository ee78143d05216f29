// Package builtin has ready-made domains, each worded in English and Chinese. The restaurant,
// movie, bus and weather domains have the sizes of SimDial's; flight also has dates and numbers,
// and clinic has names, codes, several tasks and fixed answers.
// Their sentences are model-written, and their databases are drawn, so no fact in them is true.
package builtin

import (
	"embed"
	"strings"

	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/ontology"
)

//go:embed *.yaml
var files embed.FS

// Names lists the domains that [Load] knows.
func Names() []string { return []string{"restaurant", "movie", "bus", "weather", "flight", "clinic"} }

// Load returns the domain of that name, in any letter case.
func Load(name string) (ontology.Domain, error) {
	file, err := files.Open(strings.ToLower(name) + ".yaml")
	if err != nil {
		return nil, suggest.Unknown("domain", name, Names())
	}
	domains, err := ontology.Read(file, nil)
	if err != nil {
		return nil, err
	}
	return domains[0], nil
}
