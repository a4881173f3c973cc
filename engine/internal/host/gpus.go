package host

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// GPUs lists the devices that this process may use, as CUDA_VISIBLE_DEVICES names them.
func GPUs() []string {
	listed, given := os.LookupEnv("CUDA_VISIBLE_DEVICES")
	if !given {
		// By UUID, since CUDA may number them in another order. Without the driver there are none.
		if found, err := exec.Command("nvidia-smi", "--query-gpu=uuid", "--format=csv,noheader").Output(); err == nil {
			listed = string(found)
		}
	}
	names := strings.Fields(strings.ReplaceAll(listed, ",", " "))
	if end := slices.Index(names, "-1"); end >= 0 { // CUDA's way to say that no more follow
		return names[:end]
	}
	return names
}

// checkGPUs refuses a stage that would wait for ever.
func (p *Pool) checkGPUs(wanted int) error {
	if wanted == 0 || wanted <= len(p.gpus()) {
		return nil
	}
	return fmt.Errorf("its resources ask for gpus = %d, and this machine has %d, going by CUDA_VISIBLE_DEVICES or else nvidia-smi; ask for fewer, or run it on a cluster", wanted, len(p.gpus()))
}

// freeGPUs returns up to so many of the devices that no running stage holds.
func (p *Pool) freeGPUs(wanted int) []string {
	if wanted == 0 {
		return nil
	}
	free := slices.DeleteFunc(slices.Clone(p.gpus()), func(device string) bool {
		return slices.ContainsFunc(p.running, func(a *allocation) bool { return slices.Contains(a.devices, device) })
	})
	return free[:min(wanted, len(free))]
}
