// Package taskfile reads what the task files of FormWoB and QAWoB have in common, and words their templates.
package taskfile

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math/rand/v2"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/file/tree"
	"github.com/dialogkit/dialogkit/internal/text/canon"
	"github.com/dialogkit/dialogkit/internal/text/template"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/ontology/builtin"
	"github.com/dialogkit/dialogkit/wob/internal/hosts"
	"github.com/dialogkit/dialogkit/wob/web"
)

const version = 1

// Common is the part of a task file that does not depend on its kind.
type Common struct {
	Name   string
	Site   web.Site
	Domain ontology.Domain // nil if the file names none
}

// Read reads a task file, and has rest read the fields that only its kind has.
func Read(folder fs.FS, name string, limits *ontology.ReadOptions, ownFields []string, rest func(tree.Node, Common)) error {
	f, err := folder.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = f.Close() }() // only read
	limits = cmp.Or(limits, &ontology.ReadOptions{})
	root, err := tree.Read(f, cmp.Or(limits.MaxBytes, textio.MaxDocumentBytes), cmp.Or(limits.MaxDepth, textio.MaxDepth))
	if err == nil && !root.IsMapping() {
		err = errors.New("expected a task file, which is a mapping with a url and templates")
	}
	// The version goes first: a newer file's other faults would only mislead.
	if err == nil && root.Field("version").Exists() {
		err = textio.CheckVersion("task file", root.Field("version").Int(), version)
	}
	if err == nil {
		root.Only(append(ownFields, "version", "name", "url", "hosts", "view", "date", "ignore", "volatile", "optional", "domain")...)
		common := Common{root.Field("name").Text(), readSite(root), readDomain(folder, path.Dir(name), root.Field("domain"), limits)}
		if common.Name == "" {
			common.Name, _, _ = strings.Cut(path.Base(name), ".")
		}
		rest(root, common)
		err = root.Err()
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func readSite(root tree.Node) web.Site {
	site := web.Site{URL: root.Field("url").Required().Text(), Hosts: root.Field("hosts").Texts()}
	if u, err := url.Parse(site.URL); site.URL != "" && (err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https") {
		root.Field("url").Fail(fmt.Errorf("expected a URL that starts with http:// or https://, found %q", site.URL))
	}
	root.Field("hosts").Fail(hosts.Check(site.Hosts))
	if view := root.Field("view"); view.Exists() {
		size := strings.NewReplacer("×", " ", "x", " ", "X", " ").Replace(strings.Join(view.Texts(), " "))
		if _, err := fmt.Sscan(size, &site.View.X, &site.View.Y); err != nil || !site.View.In(image.Rect(1, 1, 4097, 4097)) {
			view.Fail(errors.New("expected a width and a height of at most 4096, as in 375x667"))
		}
	}
	if date := root.Field("date"); date.Exists() {
		var err error
		site.Date, err = moment(date.Text())
		date.Fail(err)
	}
	site.Rules.Ignore, site.Rules.Volatile, site.Rules.Optional = root.Field("ignore").Texts(), expressions(root.Field("volatile")), expressions(root.Field("optional"))
	return site
}

func expressions(n tree.Node) []string {
	for _, item := range n.Items() {
		_, err := regexp.Compile(item.Text())
		item.Fail(err)
	}
	return n.Texts()
}

// readDomain takes the name of a domain file, or else of a bundled domain.
func readDomain(folder fs.FS, dir string, n tree.Node, limits *ontology.ReadOptions) ontology.Domain {
	if n.Text() == "" {
		return nil
	}
	f, err := folder.Open(path.Join(dir, n.Text()))
	if err != nil && !fs.ValidPath(path.Join(dir, n.Text())) {
		err = fmt.Errorf("%q must lie in the task file's folder or below it", n.Text())
	}
	if err != nil {
		if !strings.ContainsAny(n.Text(), "./") {
			d, err := builtin.Load(n.Text())
			n.Fail(err)
			return d
		}
		n.Fail(err)
		return nil
	}
	defer func() { _ = f.Close() }() // only read
	domains, err := ontology.Read(f, limits)
	if err == nil && len(domains) != 1 {
		err = fmt.Errorf("expected one domain, found %d", len(domains))
	}
	if n.Fail(err); err != nil {
		return nil
	}
	return domains[0]
}

// A Sentence is a template with the slots that it names.
type Sentence struct {
	template.Template
	Slots []string // in their order
}

// Parse reads a template. Each of its wordings must name all of its slots.
func Parse(text string) (s Sentence, err error) {
	if s.Template, err = template.Parse(text); err != nil {
		return s, err
	}
	s.Names(func(name string) {
		if least, _ := s.Count(name); least == 0 {
			err = fmt.Errorf("{%s} is not in every wording of %q", name, text)
		}
		if !slices.Contains(s.Slots, name) {
			s.Slots = append(s.Slots, name)
		}
	})
	return s, err
}

// Say picks a wording and fills it in.
func (s Sentence) Say(r *rand.Rand, value func(slot string) string) string {
	wordings := s.Expand(64, func(text string) string { return text }, value)
	return strings.Join(strings.Fields(wordings[r.IntN(len(wordings))]), " ")
}

// Slot returns a slot of d, or an error that offers the nearest.
func Slot(d ontology.Domain, name string) (ontology.Slot, error) {
	return ontology.Domains{d}.Slot(ontology.Key{Domain: d.Name(), Slot: name})
}

// moment reads a date as people write it, or a time with its zone.
func moment(text string) (time.Time, error) {
	if t, err := time.Parse(time.RFC3339, strings.Replace(text, " ", "T", 1)); err == nil {
		return t, nil
	}
	day, err := canon.Date(text)
	if err != nil {
		return time.Time{}, fmt.Errorf("%w; a time needs its zone, as in 2027-03-01T09:00:00Z", err)
	}
	return time.Parse(time.DateOnly, day)
}
