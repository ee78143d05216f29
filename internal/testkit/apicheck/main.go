// Command apicheck is the part of .ci/api that knows which names are promised. It runs in the module's root.
//
//	apicheck shown PRELUDE         lists the names that the README, docs/ and the examples show
//	apicheck judge SHOWN CHANGELOG reads apidiff's report, and fails for a break of the promise
//
// A name is written pkg.Name or pkg.Type.Member.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string) error {
	switch {
	case len(args) == 2 && args[0] == "shown":
		names, err := shownNames(".", args[1])
		if err != nil {
			return err
		}
		_, err = fmt.Println(strings.Join(names, "\n"))
		return err
	case len(args) == 3 && args[0] == "judge":
		report, reportErr := io.ReadAll(os.Stdin)
		shown, shownErr := os.ReadFile(args[1])
		changelog, err := os.ReadFile(args[2])
		if err = errors.Join(reportErr, shownErr, err); err != nil {
			return err
		}
		return judge(string(report), strings.Fields(string(shown)), string(changelog))
	}
	return errors.New("usage: apicheck shown PRELUDE | judge SHOWN CHANGELOG")
}
