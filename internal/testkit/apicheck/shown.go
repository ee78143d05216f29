package main

import (
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// An api is the names of a module's public packages.
type api struct {
	objects  map[string]types.Object
	declared map[token.Pos]string // the name that is declared at a place
	shown    map[string]bool
}

// shownNames lists what the module in root shows its users. Examples and snippets are read with their
// types; the prelude declares the snippets' variables.
func shownNames(root, prelude string) ([]string, error) {
	root, rootErr := filepath.Abs(root)
	pages, pagesErr := readPages(root)
	source, err := os.ReadFile(prelude)
	if err = errors.Join(rootErr, pagesErr, err); err != nil {
		return nil, err
	}
	snippets := filepath.Join(root, "examples", "snippets", "snippets.go")
	loaded, err := packages.Load(&packages.Config{
		Dir: root, Tests: true, Mode: packages.LoadSyntax,
		Overlay: map[string][]byte{snippets: append(source, goSnippets(pages)...)},
	}, "./...")
	if err != nil {
		return nil, err
	}
	a := api{map[string]types.Object{}, map[token.Pos]string{}, map[string]bool{}}
	for _, pkg := range loaded {
		// Snippets leave their results unused, and the README's are cut from examples.
		if len(pkg.Errors) > 0 && (pkg.Name != "snippets" || len(pkg.TypeErrors) == 0) {
			return nil, fmt.Errorf("load %s: %w", pkg.PkgPath, pkg.Errors[0])
		}
		if !notPublic.MatchString(pkg.PkgPath) {
			a.declare(pkg.Types, pkg.Fset)
		}
	}
	for _, pkg := range loaded {
		a.showUses(pkg, root)
	}
	for _, page := range pages {
		a.showQuoted(page)
	}
	return slices.Sorted(maps.Keys(a.shown)), nil
}

var (
	notPublic   = regexp.MustCompile(`/(internal|examples)(/|$)|[._]test$`)
	exampleFile = regexp.MustCompile(`(^|/)example\w*_test\.go$`)
	qualified   = regexp.MustCompile(`\w+\.\w+`)
)

func readPages(root string) (pages []string, _ error) {
	files, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	if err != nil {
		return nil, err
	}
	for _, file := range append(files, filepath.Join(root, "README.md")) {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		pages = append(pages, string(text))
	}
	return pages, nil
}

func goSnippets(pages []string) (source string) {
	for _, block := range codeBlock.FindAllStringSubmatch(strings.Join(pages, "\n"), -1) {
		switch language, code := block[1], block[2]; {
		case language != "go":
		case strings.HasPrefix(code, "package "):
			_, afterImports, _ := strings.Cut(code, "\n)\n")
			source += afterImports
		case strings.HasPrefix(code, "type "), strings.HasPrefix(code, "func "):
			source += code
		default:
			source += "func _() {\n" + code + "}\n"
		}
	}
	return source
}

func (a api) declare(pkg *types.Package, files *token.FileSet) {
	add := func(name string, obj types.Object) {
		if obj.Exported() && !strings.HasSuffix(files.Position(obj.Pos()).Filename, "_test.go") {
			a.objects[name], a.declared[obj.Pos()] = obj, name
		}
	}
	for _, name := range pkg.Scope().Names() {
		obj := pkg.Scope().Lookup(name)
		add(pkg.Name()+"."+name, obj)
		for _, member := range members(obj) {
			add(pkg.Name()+"."+name+"."+member.Name(), member)
		}
	}
}

// members returns the methods and fields that a type declares.
func members(obj types.Object) (all []types.Object) {
	named, isNamed := obj.Type().(*types.Named)
	if !isNamed || named.Obj() != obj {
		return nil
	}
	for method := range named.Methods() {
		all = append(all, method)
	}
	switch t := named.Underlying().(type) {
	case *types.Struct:
		for field := range t.Fields() {
			all = append(all, field)
		}
	case *types.Interface:
		for method := range t.ExplicitMethods() {
			all = append(all, method)
		}
	}
	return all
}

// show adds a name, its type and its package. A user may implement any interface that it is or
// mentions, so those are shown with all their methods.
func (a api) show(name string) {
	if name == "" || a.shown[name] {
		return
	}
	a.shown[name] = true
	a.show(parent(name))
	obj := a.objects[name]
	if obj == nil {
		return
	}
	for _, mentioned := range qualified.FindAllString(types.TypeString(obj.Type(), (*types.Package).Name), -1) {
		if t := a.objects[mentioned]; t != nil && types.IsInterface(t.Type()) {
			a.show(mentioned)
			for method := range t.Type().Underlying().(*types.Interface).Methods() {
				a.show(a.declared[method.Pos()])
			}
		}
	}
}

// showUses shows what a package's examples use. The tests of an example program are none.
func (a api) showUses(pkg *packages.Package, root string) {
	var functions []*types.Scope // that are examples, in whichever file
	for _, name := range pkg.Types.Scope().Names() {
		if f, ok := pkg.Types.Scope().Lookup(name).(*types.Func); ok && strings.HasPrefix(name, "Example") {
			functions = append(functions, f.Scope())
		}
	}
	isExample := func(pos token.Pos) bool {
		file := filepath.ToSlash(strings.TrimPrefix(pkg.Fset.Position(pos).Filename, root+string(filepath.Separator)))
		if strings.HasPrefix(file, "examples/") {
			return !strings.HasSuffix(file, "_test.go")
		}
		return exampleFile.MatchString(file) || slices.ContainsFunc(functions, func(f *types.Scope) bool { return f.Contains(pos) })
	}
	for id, obj := range pkg.TypesInfo.Uses {
		if isExample(id.Pos()) {
			a.show(a.declared[obj.Pos()])
		}
	}
	// A member of an embedded type is also shown as one of the type through which it is reached.
	for expr, selection := range pkg.TypesInfo.Selections {
		through := brackets.ReplaceAllString(types.TypeString(selection.Recv(), (*types.Package).Name), "")
		if isExample(expr.Pos()) && a.objects[through] != nil {
			a.show(through + "." + expr.Sel.Name)
		}
	}
}

// showQuoted shows what a page's prose names. A short name such as `Options.Plain` stands for every
// name that ends so in a package that the page speaks of, or if there is none, in any package.
func (a api) showQuoted(page string) {
	for _, quoted := range quotedNames(page) {
		var near, far []string
		for name := range a.objects {
			pkg, local, _ := strings.Cut(name, ".")
			if !token.IsExported(local) || !strings.HasSuffix("."+name, "."+quoted) {
				continue
			}
			if regexp.MustCompile(`\b` + pkg + "(\\.[A-Z]|`)").MatchString(page) {
				near = append(near, name)
			} else {
				far = append(far, name)
			}
		}
		if near == nil {
			near = far
		}
		for _, name := range near {
			a.show(name)
		}
	}
}
