package main

import (
	"os/exec"
	"strings"
	"testing"
)

func TestRaceChecksTheAnswers(t *testing.T) {
	if _, err := exec.LookPath("bgolly"); err != nil {
		t.Skipf("this test runs Debian's golly package: %v", err)
	}
	path, err := soup{100, "B3/S23"}.file(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	quick := bgolly(workload{generations: 1024, algorithm: "QuickLife", step: 1024}, path)
	hashed := bgolly(workload{generations: 1024, algorithm: "HashLife", step: 256}, path)
	early := bgolly(workload{generations: 1, algorithm: "QuickLife", step: 1}, path)
	if _, err := race(t.Context(), 2, quick, hashed); err != nil {
		t.Errorf("equal answers were refused: %v", err)
	}
	if _, err := race(t.Context(), 1, quick, early); err == nil || !strings.Contains(err.Error(), "ends with population") {
		t.Errorf("different answers gave %v", err)
	}
}
