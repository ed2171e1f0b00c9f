package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/stepbeam/stepbeam/internal/app"
)

func doctorCommand() *cobra.Command {
	var out output
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check llama.cpp, the devices, the sandbox and the store",
		Args:  asInUsage,
	}
	out.register(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		store, err := openStore()
		if err != nil {
			return err
		}
		findings := app.Doctor(cmd.Context(), store)
		if err := out.write(findings, findings.String()); err != nil {
			return err
		}
		if len(findings.Faults) > 0 {
			return errors.New("doctor found a fault")
		}
		return nil
	}
	return cmd
}
