package publish

import (
	"path"
	"strconv"
	"strings"

	"github.com/etymon-nlp/etymon/internal/platform"
)

// names gives files names that Windows and macOS can hold too, so that an output folder
// is the same everywhere and can be copied. It has the path that first claimed each folded one.
type names map[string]string

// claim marks a step of a path that Windows would refuse, as in con%.tsv, and numbers
// one that differs from an earlier only in case, as in a%2.tsv. [SafeName] makes neither.
func (taken names) claim(name string) (claimed string) {
	for step := range strings.SplitSeq(name, "/") {
		if platform.IsDevice(step) {
			step = marked(step, "%")
		}
		if strings.HasSuffix(step, ".") || strings.HasSuffix(step, " ") {
			step += "%"
		}
		next := path.Join(claimed, step)
		for n := 2; taken.hasTwin(next); n++ {
			next = path.Join(claimed, marked(step, "%"+strconv.Itoa(n)))
		}
		claimed, taken[platform.FoldName(next)] = next, next
	}
	return claimed
}

// hasTwin reports whether a path is spelt otherwise than a claimed one that it would be taken for.
func (taken names) hasTwin(name string) bool {
	first, found := taken[platform.FoldName(name)]
	return found && first != name
}

// marked puts a mark before all of a name's extensions.
func marked(name, mark string) string {
	stem, _, _ := strings.Cut(name, ".")
	return stem + mark + name[len(stem):]
}
