package licences

import (
	"strings"
	"testing"
)

func TestEveryLinkedLibraryHasItsNotice(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the go command")
	}
	notices, err := Gather(t.Context(), "../..", "./cmd/life", "linux/amd64", "windows/amd64")
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"== Go ==", "== github.com/nats-io/nats-server/v2 v", "Apache License", "== github.com/inconshreveable/mousetrap v", "Klaus Post"} {
		if !strings.Contains(notices, want) {
			t.Errorf("the notices lack %q", want)
		}
	}
	if strings.Contains(notices, "chromedp") || strings.Contains(notices, project) {
		t.Error("the notices name what is no library of the program")
	}
}

func TestALibraryWithoutALicenceIsRefused(t *testing.T) {
	if _, err := join(map[string]map[string]bool{"example.com/bare v1.0.0": {}}); err == nil {
		t.Error("it passed")
	}
}
