package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"pyramidgen/internal/display"
	"pyramidgen/internal/usage"
	"pyramidgen/pipeline"
)

// file gives a path that the user named to a job. It never lets one wait on a terminal.
func (a *app) file(cmd *cobra.Command, path string) (pipeline.File, error) {
	switch {
	case path == "":
		return pipeline.File{}, usage.Errorf("a file's name is empty; use - for standard input")
	case path != "-":
		return pipeline.File{Name: path}, nil
	case isTerminal(a.stdin):
		return pipeline.File{}, usage.Errorf("no input: name a file or pipe one in, for example\n\n%s", cmd.Example)
	}
	return pipeline.File{Name: nameOf(path), Reader: a.stdin}, nil
}

func (a *app) files(cmd *cobra.Command, paths []string) (files []pipeline.File, _ error) {
	for _, path := range paths {
		file, err := a.file(cmd, path)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

// output sends a job's records to standard output, as JSON or in words.
func (a *app) output(format *formatFlag, inWords func(*pipeline.Record) string) pipeline.Output {
	if format.choose(a) == "json" {
		inWords = nil
	}
	return pipeline.Output{Writer: a.stdout, Text: inWords}
}

// work shows a job's progress and notes on standard error.
func (a *app) work(workers int) pipeline.Work {
	return pipeline.Work{
		Workers:  workers,
		Progress: func(step, unit string, total int64) pipeline.Meter { return a.progress(step, unit, total) },
		Note:     func(sentence string) { a.note("%s", display.Plain(sentence)) },
	}
}

// streamingWork is work for a job that prints as it goes. A bar would break into that on a terminal.
func (a *app) streamingWork(workers int) pipeline.Work {
	work := a.work(workers)
	if isTerminal(a.stdout) {
		work.Progress = nil
	}
	return work
}

// dealTitle gives "Deal 5", and the deal's name if it has one.
func dealTitle(deal uint64, name string) string {
	if name == "" {
		return fmt.Sprintf("Deal %d", deal)
	}
	return fmt.Sprintf("Deal %d (%s)", deal, display.Plain(name))
}

// fileArgument is a command's FILE, which is standard input if it is left out.
func fileArgument(args []string) string {
	if len(args) == 0 {
		return "-"
	}
	return args[0]
}

func nameOf(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}
