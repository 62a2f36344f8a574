package playback

import (
	"fmt"
	"math/big"
	"time"
)

// Speed is a notch on the speed control. The first few raise the number of
// frames a second; each after that doubles the generations in a frame.
type Speed int

var frameRates = [...]int{1, 2, 4, 8, 15, 30, 60}

// The range of Speed, and the notch at which a session starts.
const (
	Slowest Speed = 0
	Normal  Speed = 4
	Fastest Speed = 1024
)

func (s Speed) doublings() int { return max(int(s)-(len(frameRates)-1), 0) }

func (s Speed) frameRate() int { return frameRates[min(int(s), len(frameRates)-1)] }

func (s Speed) stride() *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(s.doublings())) }

func (s Speed) interval() time.Duration { return time.Second / time.Duration(s.frameRate()) }

// String gives the speed as "15 gen/s", "step 64" or "step 2^20".
func (s Speed) String() string {
	switch {
	case s.doublings() == 0:
		return fmt.Sprint(s.frameRate(), " gen/s")
	case s.doublings() <= 10:
		return fmt.Sprint("step ", s.stride())
	}
	return fmt.Sprint("step 2^", s.doublings())
}
