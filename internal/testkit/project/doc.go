// Package project has the tests of the repository as a whole: its layout, imports and manual.
package project
