package words

import "testing"

func TestASmallChanceCanBeToldFromAnother(t *testing.T) {
	for chance, want := range map[float64]string{0.655: "65.5 %", 1 / 2400.0: "1 in 2,400", 1 / 2.3e9: "1 in 2.3 × 10^9", 1 / 4.8e32: "1 in 4.8 × 10^32"} {
		if got := Chance(chance); got != want {
			t.Errorf("%v gives %q, want %q", chance, got, want)
		}
	}
}
