package sweep

import (
	"fmt"
	"regexp"
	"strings"
)

var flagInText = regexp.MustCompile(`--[a-z][a-z0-9-]*`)

// blame gives an error of eval's the line of a value that it quotes, or of a flag that it names, or else of the point's grid.
func (f file) blame(p point, err error) error {
	var suspects Flags
	for _, flag := range p.flags {
		if flag.written != "" && strings.Contains(err.Error(), flag.Value) || strings.Contains(err.Error(), fmt.Sprintf("%q", flag.Value)) {
			suspects = append(suspects, flag)
		}
	}
	for _, name := range flagInText.FindAllString(err.Error(), -1) {
		if flag, ok := p.flags.find(name[2:]); ok {
			suspects = append(suspects, flag)
		}
	}
	line := p.line
	if len(suspects) > 0 {
		line = suspects[0].line
	}
	if line == 0 { // the command line is at fault
		return err
	}
	return fmt.Errorf("%s, line %d: %w", f.name, line, err)
}
