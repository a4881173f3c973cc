package main

import (
	"crypto/rand"
	"os"

	"github.com/rogpeppe/go-internal/testscript"
)

// shareLab lets a script use the servers of .ci/lab. $S3 is a remote of its own,
// and $LAB has the process ids of the nodes.
func shareLab(env *testscript.Env) {
	if os.Getenv("ETYMON_TEST_SLURM") != "" {
		env.Setenv("SLURM_CONF", os.Getenv("SLURM_CONF"))
		env.Setenv("LAB", os.Getenv("ETYMON_LAB"))
	}
	if bucket := os.Getenv("ETYMON_TEST_S3"); bucket != "" {
		env.Setenv("S3", bucket+"/"+rand.Text())
		for _, name := range []string{"AWS_ENDPOINT_URL", "AWS_REGION", "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"} {
			env.Setenv(name, os.Getenv(name))
		}
	}
}
