// Package peers benchmarks the metrics beside the Python tools whose numbers they give.
package peers
