package command

import (
	"runtime"
	"slices"
	"testing"
)

func TestWindowsProgramGetsAnEmptyTemp(t *testing.T) {
	t.Setenv("TEMP", `C:\Users\me\Temp`)
	t.Setenv("PATHEXT", ".EXE;.BAT")
	r := surroundings{home: `C:\empty`}
	for _, want := range []string{`TEMP=C:\empty`, `TMP=C:\empty`, `USERPROFILE=C:\empty`, "PATHEXT=.EXE;.BAT"} {
		if !slices.Contains(r.windowsVariables(), want) {
			t.Errorf("%q lacks %s", r.windowsVariables(), want)
		}
		if slices.Contains(r.variables(nil, nil), want) != (runtime.GOOS == "windows") {
			t.Errorf("on %s, a program gets %q", runtime.GOOS, r.variables(nil, nil))
		}
	}
}
