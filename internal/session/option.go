package session

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"sync"

	"github.com/stepbeam/stepbeam/search"
)

// An Option describes a field of [Options].
type Option struct {
	Name, Group, Help string // Name is the flag's
	Field             func(*Options) any
	Kind              Kind

	NotInFiles    string // why a sweep's file may not set it, if it may not
	NotWithServer string // what to do instead, if it cannot work with --server
}

// A Kind says how an option's text is meant.
type Kind int

// The kinds.
const (
	Word       Kind = iota // a number, a switch, or one of a few words in lower case
	Text                   // anything, as it is written
	Path                   // a file or a folder
	ModelName              // a model's name or path
	NameOrPath             // a path if it has a dot or a slash
)

// AllOptions returns search's settings and then the other options.
func AllOptions() (all []Option) {
	for _, s := range search.AllSettings() {
		option := Option{Name: s.Flag(), Group: s.Group, Help: s.Help, Field: func(o *Options) any { return s.Field(&o.Settings) }}
		if s.Group == search.Other {
			option.Group = search.General
		}
		all = append(all, option)
	}
	return append(all, ownOptions...)
}

var byName = sync.OnceValue(func() map[string]Option {
	options := map[string]Option{}
	for _, option := range AllOptions() {
		options[option.Name] = option
	}
	return options
})

// Lookup returns the option with a name.
func Lookup(name string) (_ Option, found bool) {
	option, found := byName()[name]
	return option, found
}

// In returns the option's field.
func (option Option) In(o *Options) reflect.Value { return reflect.ValueOf(option.Field(o)).Elem() }

// Set gives an option of the table a value, as a command line spells it. Its error says what kind of value was expected.
func (o *Options) Set(name, text string) (err error) {
	expected := ""
	switch field := byName()[name].In(o); field.Kind() {
	case reflect.Bool:
		expected, err = "true or false", parseInto(field.SetBool)(strconv.ParseBool(text))
	case reflect.Int:
		expected, err = "a whole number", parseInto(field.SetInt)(strconv.ParseInt(text, 0, 0))
	case reflect.Uint64:
		expected, err = "a whole number from 0 up", parseInto(field.SetUint)(strconv.ParseUint(text, 0, 64))
	case reflect.Float64:
		expected, err = "a number such as 0.5", parseInto(field.SetFloat)(strconv.ParseFloat(text, 64))
	default:
		field.SetString(text)
	}
	if err != nil {
		return errors.New("takes " + expected)
	}
	o.Insist(name)
	return nil
}

func parseInto[T any](set func(T)) func(T, error) error {
	return func(value T, err error) error {
		set(value)
		return err
	}
}

// Get returns an option's value, as [Options.Set] would take it.
func (o *Options) Get(name string) string { return fmt.Sprint(byName()[name].In(o)) }

// Insist makes options count as given, with the values that they have.
func (o *Options) Insist(names ...string) {
	for _, name := range names {
		if !o.Given(name) {
			o.given = append(slices.Clip(o.given), name)
		}
	}
}

// Given reports whether the user chose an option's value.
func (o *Options) Given(name string) bool { return slices.Contains(o.given, name) }

// AllGiven returns the names of the options that the user chose, in the order of the table.
func (o *Options) AllGiven() (names []string) {
	for _, option := range AllOptions() {
		if o.Given(option.Name) {
			names = append(names, option.Name)
		}
	}
	return names
}
