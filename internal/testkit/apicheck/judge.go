package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	// The subject of a line such as "- ./track.(*Cascade[S]).Update: removed", once it has no brackets.
	subject  = regexp.MustCompile(`^- (?:package )?\S*/([\w.]+)(?:, method set of \w+)?: `)
	brackets = regexp.MustCompile(`\[[^\]]*\]|[()*]`)
)

// judge returns an error for each change in apidiff's report that is to a shown name, unless the
// changelog's unreleased section names it.
func judge(report string, shown []string, changelog string) error {
	_, unreleased, _ := strings.Cut(changelog, "## Unreleased\n")
	unreleased, _, _ = strings.Cut(unreleased, "\n## ")
	excused := quotedNames(unreleased)
	var breaks []error
	for line := range strings.Lines(report) {
		line = strings.TrimSpace(line)
		found := subject.FindStringSubmatch(brackets.ReplaceAllString(line, ""))
		if found == nil {
			breaks = append(breaks, fmt.Errorf("cannot tell which name this is about: %s", line))
			continue
		}
		name := found[1]
		if strings.HasSuffix(line, ": added") || strings.HasSuffix(line, ": added unexported method") {
			name = parent(name) // what a new method breaks is its interface
		}
		if slices.Contains(shown, name) && !slices.Contains(excused, name) {
			breaks = append(breaks, fmt.Errorf("%s\n  Undo this, or give the upgrade step for `%s` in CHANGELOG.md", line, name))
		}
	}
	return errors.Join(breaks...)
}

// parent returns the type of a member, the package of any other name, and "" for a package.
func parent(name string) string { return name[:max(strings.LastIndex(name, "."), 0)] }

var (
	codeBlock = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```")
	codeSpan  = regexp.MustCompile("`[^`]+`")
	// A span such as `*pkg.Type`, `folder/pkg` or `pkg.Func(ctx)`, and not a command or a sentence.
	quotedName = regexp.MustCompile("^`[*&]?(?:[\\w.-]+/)*([\\w.]+)[`(\\[{]")
)

// quotedNames returns the names that Markdown has in backticks, outside its blocks of code.
func quotedNames(markdown string) (names []string) {
	for _, span := range codeSpan.FindAllString(codeBlock.ReplaceAllString(markdown, ""), -1) {
		if found := quotedName.FindStringSubmatch(span); found != nil {
			names = append(names, found[1])
		}
	}
	return names
}
