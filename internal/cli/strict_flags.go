package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// strictValue refuses what pflag would settle in silence: a second value, and the empty one that an unset variable leaves.
type strictValue struct {
	pflag.Value
	flag *pflag.Flag
}

// Set takes the flag's one value.
func (v strictValue) Set(value string) error {
	switch {
	case v.flag.Changed:
		return errors.New("it is given twice, and only one could count. Keep one")
	case strings.TrimSpace(value) == "":
		return errors.New("it is empty. Give it a value, or leave it out")
	}
	return v.Value.Set(value)
}

// Type has help show a switch as one, though its value is kept as text until it is checked with the action's inputs.
func (v strictValue) Type() string {
	if v.flag.NoOptDefVal == "true" {
		return "bool"
	}
	return v.Value.Type()
}

// makeFlagsStrict applies strictValue to every flag of a command and its subcommands, but for lists.
func makeFlagsStrict(command *cobra.Command) {
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if _, isList := flag.Value.(pflag.SliceValue); !isList {
			flag.Value = strictValue{Value: flag.Value, flag: flag}
		}
	})
	for _, inner := range command.Commands() {
		makeFlagsStrict(inner)
	}
}
