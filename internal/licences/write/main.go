// Write makes NOTICES.txt for the release archives. Run it in the project's root.
package main

import (
	"context"
	"log"
	"os"

	"github.com/gameoflife/gameoflife/internal/licences"
)

func main() {
	notices, err := licences.Gather(context.Background(), ".", "./cmd/life",
		"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64")
	if err == nil {
		err = os.WriteFile("NOTICES.txt", []byte("life is built with the following software, under these terms.\n\n"+notices), 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}
