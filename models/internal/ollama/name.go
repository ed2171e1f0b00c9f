package ollama

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

var namePattern = regexp.MustCompile(`^(?:(?:(?:https?://)?(\w[\w.:-]*)/)?(\w[\w-]*)/)?(\w[\w.-]*)(?::(\w[\w.-]*))?$`)

// ShortName turns [[HOST/]NAMESPACE/]MODEL[:TAG] into the form that `ollama list`
// prints: with its tag, and without a default host or namespace.
func ShortName(name string) (string, error) {
	match := namePattern.FindStringSubmatch(name)
	if match == nil {
		return "", badinput.Errorf("%q is not of the form ollama:[[HOST/]NAMESPACE/]NAME[:TAG]", "ollama:"+name)
	}
	host, namespace, model, tag := match[1], match[2], match[3], cmp.Or(match[4], "latest")
	switch {
	case host != "" && !strings.EqualFold(host, "registry.ollama.ai") && !strings.EqualFold(host, "ollama.com"):
		model = host + "/" + namespace + "/" + model
	case namespace != "" && !strings.EqualFold(namespace, "library"):
		model = namespace + "/" + model
	}
	return model + ":" + tag, nil
}

// nameOf returns the short name for a manifest at HOST/NAMESPACE/MODEL/TAG.
func nameOf(path string) (string, error) {
	slash := strings.LastIndexByte(path, '/')
	return ShortName(strings.ReplaceAll(path[:slash], "%3A", ":") + ":" + path[slash+1:])
}
