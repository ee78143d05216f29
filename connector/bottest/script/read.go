package script

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/internal/file/textio"
)

// A Conversation is one that has been read.
type Conversation struct {
	Domain, Title string
	File          string // "" if it was not read from one
	Line          int    // of its title
	// Start is the time until an @clock sets another. [Read] makes it 7:00 UTC on Monday 1 March 2027.
	Start time.Time

	lines []line
}

// A line is a user's turn or a directive.
type line struct {
	number    int
	turn      *turn
	directive *directive
}

type turn struct {
	text    string
	pressed bool // the text is that of a button
	wants   []want
}

const (
	arrow        = "=>"
	maxFileBytes = 16 << 20
)

func defaultStart() time.Time { return time.Date(2027, time.March, 1, 7, 0, 0, 0, time.UTC) }

// Load reads a file, or each file named *.txt in a folder.
func Load(path string) ([]Conversation, error) {
	files, err := filesAt(path)
	if err != nil {
		return nil, err
	}
	var all []Conversation
	for _, name := range files {
		file, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		own, err := Read(file)
		if err = errors.Join(err, file.Close()); err != nil {
			return nil, err
		}
		all = append(all, own...)
	}
	return all, nil
}

func filesAt(path string) (files []string, err error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, err
	}
	entries, err := os.ReadDir(path)
	for _, entry := range entries {
		if strings.EqualFold(filepath.Ext(entry.Name()), ".txt") && !entry.IsDir() {
			files = append(files, filepath.Join(path, entry.Name()))
		}
	}
	if err == nil && files == nil {
		err = fmt.Errorf("%s: the folder has no file named *.txt", path)
	}
	return files, err
}

// Read reads conversations, up to 16 MiB of them. An error names its line.
func Read(r io.Reader) ([]Conversation, error) {
	data, err := textio.ReadAll(r, maxFileBytes)
	if err != nil {
		return nil, textio.InFile(r, err)
	}
	f := fileReader{name: textio.Name(r)}
	for i, text := range regexp.MustCompile(`\r\n?|\n`).Split(string(data), -1) {
		if err := f.take(i+1, strings.TrimSpace(text)); err != nil {
			return nil, textio.InFile(r, fmt.Errorf("line %d: %w", i+1, err))
		}
	}
	if err := f.check(); err != nil {
		return nil, textio.InFile(r, err)
	}
	return f.all, nil
}

type fileReader struct {
	name string
	all  []Conversation
}

// take tells a title from a turn by the arrow, so that empty lines mean nothing.
func (f *fileReader) take(number int, text string) (err error) {
	l := line{number: number}
	switch word, rest := cutWord(text); {
	case text == "" || word == "#":
		return nil
	case strings.EqualFold(word, "@press"):
		l.turn, err = readTurn(rest, true)
	case isDirective(word) || strings.HasPrefix(word, "@") && !strings.Contains(text, arrow):
		l.directive, err = readDirective(word, rest)
	case strings.Contains(text, arrow):
		l.turn, err = readTurn(text, false)
	case strings.HasPrefix(text, "#"):
		return nil
	default:
		return f.start(number, text)
	}
	if err != nil {
		return err
	}
	if f.all == nil {
		return errors.New(`expected "domain: title" before the first turn`)
	}
	c := &f.all[len(f.all)-1]
	c.lines = append(c.lines, l)
	return nil
}

func (f *fileReader) start(number int, text string) error {
	domain, title, isTitle := strings.Cut(text, ":")
	if domain = strings.TrimSpace(domain); !isTitle || domain == "" || strings.ContainsAny(domain, " \t") {
		return fmt.Errorf(`expected "domain: title", or a turn with %q after the user's text; found %.60q`, arrow, text)
	}
	f.all = append(f.all, Conversation{Domain: domain, Title: strings.TrimSpace(title), File: f.name, Line: number, Start: defaultStart()})
	return nil
}

// check refuses what would pass without testing anything.
func (f *fileReader) check() error {
	for _, c := range f.all {
		if len(c.lines) == 0 || c.lines[len(c.lines)-1].turn == nil {
			return fmt.Errorf("line %d: the conversation %q does not end with a turn", c.Line, c.Title)
		}
	}
	if f.all == nil {
		return errors.New("there is no conversation")
	}
	return nil
}

func readTurn(text string, pressed bool) (*turn, error) {
	said, wanted, hasArrow := strings.Cut(text, arrow)
	if quoted, err := strconv.QuotedPrefix(text); err == nil && quoted[0] == '"' {
		if rest, isWhole := strings.CutPrefix(strings.TrimSpace(text[len(quoted):]), arrow); isWhole {
			said, wanted = quoted, rest
		}
	}
	if !hasArrow {
		return nil, fmt.Errorf("expected %q after the button's text", arrow)
	}
	wants, err := readWants(wanted)
	return &turn{text: unquote(said), pressed: pressed, wants: wants}, err
}

// unquote trims a text, and takes away any double quotes around it as Go does.
func unquote(text string) string {
	text = strings.TrimSpace(text)
	if plain, err := strconv.Unquote(text); err == nil && text[0] == '"' {
		return plain
	}
	return text
}

func cutWord(text string) (word, rest string) {
	if at := strings.IndexAny(text, " \t"); at >= 0 {
		return text[:at], strings.TrimSpace(text[at:])
	}
	return text, ""
}
