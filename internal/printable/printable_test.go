package printable

import "testing"

func TestOnlyControlsAreEscaped(t *testing.T) {
	const text = "كىتاب\u200c\tb\r\n\x1b]0;x\a \u009b2J over\rwritten\x7f \xff\n"
	if got, want := Text(text), "كىتاب\u200c\tb\r\n"+`\u001b]0;x\u0007 \u009b2J over\u000dwritten\u007f`+" \xff\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
