package platform

import (
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

const roleVariable = "ETYMON_TEST_ROLE"

func playing(role string, args ...string) *exec.Cmd {
	cmd := exec.Command(os.Args[0], args...)
	cmd.Env = append(os.Environ(), roleVariable+"="+role)
	return cmd
}

// TestMain also plays an engine, its plugin, and the plugin's program, which
// holds a connection to the test for as long as it lives.
func TestMain(m *testing.M) {
	switch os.Getenv(roleVariable) {
	case "engine":
		plugin := playing("plugin", os.Args[1])
		var tether Tether
		if tether.Attach(plugin) == nil {
			_ = plugin.Run()
			tether.Cut(plugin)
		}
	case "plugin":
		DieWithParent()
		_ = playing("program", os.Args[1]).Run()
	case "program":
		if connection, err := net.Dial("tcp", os.Args[1]); err == nil {
			_, _ = io.Copy(io.Discard, connection)
		}
	default:
		os.Exit(m.Run())
	}
}

func TestDescendantsDie(t *testing.T) {
	for _, victim := range []string{"engine", "plugin"} {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		check(t, err)
		defer listener.Close()
		cmd := playing(victim, listener.Addr().String())
		kill := func() { _ = cmd.Process.Kill() }
		if victim == "plugin" {
			var tether Tether
			check(t, tether.Attach(cmd))
			kill = func() { tether.Cut(cmd) }
		}
		check(t, cmd.Start())
		connection, err := listener.Accept()
		check(t, err)
		defer connection.Close()
		kill()
		_ = cmd.Wait()
		check(t, connection.SetDeadline(time.Now().Add(time.Minute)))
		if _, err := connection.Read(make([]byte, 1)); os.IsTimeout(err) {
			t.Errorf("the program outlived the %s", victim)
		}
	}
}

func TestSocketParentExistsWhenTheTemporaryFolderIsLong(t *testing.T) {
	long := filepath.Join(t.TempDir(), strings.Repeat("x", 60))
	check(t, os.Mkdir(long, 0o700))
	for _, name := range []string{"TMPDIR", "TMP", "TEMP"} {
		t.Setenv(name, long)
	}
	dir, err := os.MkdirTemp(SocketParent(), "etymon") //nolint:usetesting // the place is what is tested
	check(t, err)
	defer os.RemoveAll(dir)
	if !PluginsUseTCP {
		listener, err := net.Listen("unix", filepath.Join(dir, "plugin1234567890"))
		check(t, err)
		check(t, listener.Close())
	}
}

func TestNames(t *testing.T) {
	for name, want := range map[string]bool{
		"con": true, "NUL.tsv": true, "aux .tar.gz": true, "prn": true, "Com1.txt": true, "lpt²": true,
		"cons": false, "com": false, "com10": false, "my.con": false, "con%.tsv": false, "": false,
	} {
		if IsDevice(name) != want {
			t.Errorf("IsDevice(%q) is not %t", name, want)
		}
	}
	for pair, same := range map[[2]string]bool{
		{"Söz", "sÖZ"}: true, {"é", "e\u0301"}: true, {"ı", "i"}: true, {"ß", "ss"}: true, {"ς", "σ"}: true, {"e", "é"}: false,
	} {
		if (FoldName(pair[0]) == FoldName(pair[1])) != same {
			t.Errorf("%q are the same name: want %t", pair, same)
		}
	}
}
