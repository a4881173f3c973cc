package command

import "os/exec"

func runTethered(cmd *exec.Cmd) error { return cmd.Run() }
