package graph

import (
	"encoding/hex"
	"net/url"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// data evaluates a data block to its artefact.
func (in *instance) data(p phase) cty.Value {
	if !in.enabled {
		return null
	}
	b, unknown := in.node.block, cty.UnknownVal(artefactType)
	text, pathPhase := map[string]string{}, early
	var options data.Options
	for _, arg := range b.Args {
		value, settled := in.settle(arg, p)
		switch {
		case !value.IsWhollyKnown():
			return unknown
		case value.IsNull():
			continue
		case arg.Name == "columns":
			var ok bool
			options.Columns, ok = columns(value)
			if !ok {
				in.node.errorf(arg.Expr.Range(), "Wrong type", `columns is a list of names for the file's columns in order, or a map such as { word = "Headword", origin = 3 }.`)
				return unknown
			}
			continue
		case arg.Name == "path":
			pathPhase = settled
		}
		value, err := convert.Convert(value, cty.String)
		if err != nil {
			in.node.errorf(arg.Expr.Range(), "Wrong type", "%s is a string.", arg.Name)
			return unknown
		}
		text[arg.Name] = value.AsString()
	}
	options.Encoding, options.Sheet = text["encoding"], text["sheet"]

	digest := strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text["sha256"])), "sha256:")
	if raw, err := hex.DecodeString(digest); digest != "" && (err != nil || len(raw) != 32) {
		in.node.errorf(b.Arg("sha256").Expr.Range(), "Invalid digest", "sha256 is 64 hexadecimal digits, as `sha256sum FILE` prints them.")
		return unknown
	}
	source := &Source{Site: in.address, URL: text["url"]}
	link, err := url.Parse(source.URL)
	switch {
	case (text["path"] == "") == (source.URL == ""):
		in.node.errorf(b.Range, "Invalid data block", "A data block has a path or a url, and not both.")
		return unknown
	case source.URL == "":
		source = in.source(in.address, text["path"], b.Arg("path"), pathPhase)
		if source == nil {
			return unknown
		}
	case err != nil || (link.Scheme != "http" && link.Scheme != "https"):
		in.node.errorf(b.Arg("url").Expr.Range(), "Invalid url", "A url starts with https:// or http://. For a local file, use path.")
		return unknown
	case digest == "":
		in.node.errorf(b.Range, "Missing argument", "A url needs the sha256 of its file, so that every run gets the same bytes.")
		return unknown
	}
	source.SHA256, source.Options = digest, options
	return artefactValue(&Artefact{Source: source})
}

func columns(value cty.Value) (map[string]string, bool) {
	if !value.CanIterateElements() {
		return nil, false
	}
	named, position := map[string]string{}, 0
	for key, item := range value.Elements() {
		position++
		item, err := convert.Convert(item, cty.String)
		switch {
		case err != nil:
			return nil, false
		case item.IsNull() || item.AsString() == "": // a column to pass over
		case config.IsMap(value.Type()):
			named[key.AsString()] = item.AsString()
		default:
			named[item.AsString()] = strconv.Itoa(position)
		}
	}
	return named, true
}
