package graph

import (
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/funcs"
	"github.com/etymon-nlp/etymon/internal/wire"
)

func (c *caller) commandLine(value cty.Value, slot wire.Slot) {
	if !config.IsList(value.Type()) {
		c.fail("Wrong type", `%s is a list of the program and its arguments, such as ["sort", "-u"]. No shell splits it.`, c.arg.Name)
		return
	}
	words := slices.DeleteFunc(value.AsValueSlice(), cty.Value.IsNull)
	for i, item := range words {
		if !item.IsKnown() {
			continue
		}
		if !item.Type().IsPrimitiveType() {
			c.fail("Wrong type", "%s holds strings. To hand the program a file, put it in inputs and write its name here.", c.arg.Name)
			return
		}
		in := Input{Slot: slot.With(strconv.Itoa(i)), Word: &Word{Text: funcs.Label(item)}}
		if option, value, ok := strings.Cut(in.Word.Text, "="); ok && i > 0 && !strings.ContainsAny(option, `/\ `) {
			in.Word.Option, in.Word.Text = option+"=", value
		}
		site, text := c.address+"."+in.Slot.String(), in.Word.Text
		switch {
		case c.node.scope.graph.env.Replay:
			in.Word.File = &Source{Site: site} // the record knows whether it is one
			c.place(site, text, c.arg, c.settled, i == 0)
		case i == 0:
			c.program(in.Word, site)
		case filepath.IsAbs(text):
			if found, info, err := config.Find(text); err == nil && info.Mode().IsRegular() {
				in.Word.File = &Source{Site: site, Path: found}
			}
		}
		c.Inputs = append(c.Inputs, in)
	}
}

func (c *caller) program(word *Word, site string) {
	path := word.Text
	word.Searched = filepath.Base(path) == path
	if word.Searched && c.supplied {
		return
	}
	if !word.Searched {
		name := filepath.ToSlash(filepath.Clean(path)) + "/"
		if slices.ContainsFunc(c.Inputs, func(in Input) bool { return len(in.Slot) > 1 && strings.HasPrefix(name, in.Slot[1]+"/") }) {
			return // it is among the inputs, which count by content already
		}
		source := c.source(site, path, c.arg, c.settled)
		if source == nil {
			c.Invalid = true
			return
		}
		path = source.Path
	}
	programs := &c.node.scope.graph.programs
	if found, ok := programs.Load(path); ok {
		word.File = &Source{Site: site, Path: found.(string)}
		return
	}
	found, err := exec.LookPath(path)
	switch {
	case err == nil:
		word.File = &Source{Site: site, Path: config.Resolve("", found)}
		programs.Store(path, word.File.Path)
	case errors.Is(err, exec.ErrNotFound) || errors.Is(err, exec.ErrDot):
		c.fail("Missing program", "There is no program %q in PATH. Install it, or give its path, as in \"./%[1]s\". No shell splits it: each argument is an element of its own.", word.Text)
	default:
		c.fail("Missing program", "%s is not an executable file. Run `chmod +x` on it, or put it in inputs and name its interpreter first.", config.Display(path))
	}
}
