package zexp

import (
	"os"
	"regexp"
	"strconv"
	"sync"
)

var envs sync.Map

func Env(name string, d float64) float64 {
	if v, ok := envs.Load(name); ok {
		return v.(float64)
	}
	if x, err := strconv.ParseFloat(os.Getenv(name), 64); err == nil {
		d = x
	}
	envs.Store(name, d)
	return d
}

func Dropped(name string) bool {
	return os.Getenv("DROP") != "" && regexp.MustCompile(os.Getenv("DROP")).MatchString(name)
}
