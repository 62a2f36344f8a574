package cli

import (
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gameoflife/gameoflife/pattern"
)

// completeSeed offers built-in names and files for the first seeds of n arguments, and files for the rest.
func completeSeed(seeds, n int) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, typed string) (offers []cobra.Completion, _ cobra.ShellCompDirective) {
		if len(args) >= n {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		for _, classic := range pattern.Builtins() {
			if len(args) < seeds && strings.HasPrefix(classic.Name, typed) {
				offers = append(offers, cobra.CompletionWithDesc(classic.Name, classic.Description))
			}
		}
		if offers == nil {
			return nil, cobra.ShellCompDirectiveDefault
		}
		// A shell looks for files itself only when it is offered nothing.
		files, _ := os.ReadDir(".")
		for _, file := range files {
			if name := file.Name(); strings.HasPrefix(name, typed) && name[0] != '.' && printable(name) == name {
				if file.IsDir() {
					name += "/"
				}
				offers = append(offers, name)
			}
		}
		return offers, cobra.ShellCompDirectiveDefault
	}
}

// completeRule offers well-known rules, and files for what is none of them.
func completeRule(_ *cobra.Command, _ []string, typed string) (offers []cobra.Completion, _ cobra.ShellCompDirective) {
	for _, choice := range slices.Concat(ruleChoices, []string{"LifeHistory\tLife with marks", "WireWorld\tcircuits of wires"}) {
		if strings.HasPrefix(choice, typed) {
			offers = append(offers, choice)
		}
	}
	if offers == nil {
		return []cobra.Completion{"rule", "table", "tree"}, cobra.ShellCompDirectiveFilterFileExt
	}
	return offers, cobra.ShellCompDirectiveNoFileComp
}
