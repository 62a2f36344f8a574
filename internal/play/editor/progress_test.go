package editor

import (
	"io"
	"math/big"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gameoflife/gameoflife/internal/play/playback"
)

func TestASeekSaysHowFarItHasCome(t *testing.T) {
	state := playback.State{Start: big.NewInt(0), Goal: big.NewInt(5000), Reached: big.NewInt(2000)}
	for shown, part := range map[int64]float64{1000: 0.25, 9000: 0.4} {
		state.Generation = big.NewInt(shown)
		if got := *describeSeek(state); got != (seeking{"2,000", "5,000", part}) {
			t.Errorf("from %d: %v", shown, got)
		}
	}
}

func TestFramesCountTheBytesOfASlowOpen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, _ := openPage(t)
		body, upload := io.Pipe()
		answered := make(chan error)
		go func() {
			_, err := p.editor.Answer(t.Context(), Request{"open", map[string]string{"progress": ""}, body})
			answered <- err
		}()
		time.Sleep(time.Second)
		_, err := io.WriteString(upload, "x = 3, y = 1\n3o!")
		must(t, err)
		if got := p.do(command{Op: "wait"}).Transferred; got != 16 {
			t.Errorf("%d bytes are read", got)
		}
		must(t, upload.Close())
		must(t, <-answered)
		if s := p.do(command{Op: "wait"}); s.Transferred != 0 || s.Population != "3" {
			t.Errorf("at the end: %d bytes, %s cells", s.Transferred, s.Population)
		}
	})
}
