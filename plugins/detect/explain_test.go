package detect

import "testing"

func TestReasonCitesTheSenseThatTheLoanHas(t *testing.T) {
	for _, test := range []struct{ etymon, loan, want string }{
		{"to go, to travel; a gold coin; gold", "gold", "gold"},
		{"to go; (archaic, rare) pure gold", "Gold (metal)", "pure gold"},
		{"(formal) minute (unit of time), moment; precise", "", "minute"},
		{"to go; to leave", "gold", "to go"},
		{"point, spot, portion, province", "country", "province"},
		{"", "gold", ""},
	} {
		if got := closestSense(test.etymon, test.loan); got != test.want {
			t.Errorf("%q for %q: got %q, want %q", test.etymon, test.loan, got, test.want)
		}
	}
}
