package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// contender is a command line, and the way to find the final population in its output.
type contender struct {
	command    []string
	population func(output []byte) (string, error)
}

// result is the least time and the greatest memory over a contender's runs.
type result struct {
	time time.Duration
	peak int64 // bytes; 0 where the system does not tell
}

// race runs the contenders in turn, some number of times, and fails unless all their answers agree.
func race(ctx context.Context, runs int, contenders ...contender) ([]result, error) {
	results := make([]result, len(contenders))
	var want string
	for run := range runs {
		for i, c := range contenders {
			got, r, err := c.run(ctx)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", strings.Join(c.command, " "), err)
			}
			if run == 0 && i == 0 {
				want = got
			}
			if got != want {
				return nil, fmt.Errorf("%s ends with population %s, but %s with %s",
					strings.Join(c.command, " "), got, contenders[0].command[0], want)
			}
			if run > 0 {
				r = result{min(r.time, results[i].time), max(r.peak, results[i].peak)}
			}
			results[i] = r
		}
	}
	return results, nil
}

func (c contender) run(ctx context.Context) (population string, r result, err error) {
	cmd := exec.CommandContext(ctx, c.command[0], c.command[1:]...)
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	start := time.Now()
	output, err := cmd.Output()
	elapsed := time.Since(start)
	if err != nil {
		return "", result{}, fmt.Errorf("%w: %s", err, bytes.TrimSpace(complaints.Bytes()))
	}
	population, err = c.population(output)
	return population, result{elapsed, peakMemory(cmd.ProcessState)}, err
}

func bgolly(w workload, path string) contender {
	return contender{
		[]string{"bgolly", "-a", w.algorithm, "-s", gollyRules() + "/", "-M", "4000", "-m", fmt.Sprint(w.generations), "-i", fmt.Sprint(w.step), path},
		func(output []byte) (string, error) {
			// Its last line is the generation and the population, as in "1,024: 731,516".
			output = bytes.TrimSpace(output)
			last := string(output[bytes.LastIndexAny(output, "\r\n")+1:])
			population, ok := strings.CutPrefix(strings.ReplaceAll(last, ",", ""), fmt.Sprint(w.generations, ": "))
			if !ok {
				return "", fmt.Errorf("it ended with %q, not at generation %d", last, w.generations)
			}
			return population, nil
		},
	}
}

func life(binary string, w workload, path string, flags ...string) contender {
	if w.class == "tables" {
		flags = append([]string{"--rule-dir", gollyRules()}, flags...)
	}
	return contender{
		append([]string{binary, "run", path, "--to", fmt.Sprint(w.generations), "--json"}, flags...),
		func(output []byte) (string, error) {
			var summary struct{ Population string }
			err := json.Unmarshal(output, &summary)
			return summary.Population, err
		},
	}
}
