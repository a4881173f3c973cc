package wire

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"

	"github.com/etymon-nlp/etymon/internal/platform"
)

const (
	startTimeout = 30 * time.Second
	// killTimeout bounds the wait for a killed plugin, which go-plugin prolongs
	// for as long as any descendant holds its stderr.
	killTimeout = 2 * time.Second
	maxStderr   = 4 << 10
)

// Process is a running plugin. It and all that it starts die with the caller,
// even when the caller is killed.
type Process struct {
	*Client
	host   *plugin.Client
	cmd    *exec.Cmd
	stderr firstBytes
	tether platform.Tether
}

// Start runs an executable as a plugin and connects to it.
func Start(executable string) (*Process, error) {
	// Only the owner can enter the directory, and it is gone once we are connected.
	sockets, err := os.MkdirTemp(platform.SocketParent(), "etymon")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(sockets)

	p := &Process{cmd: exec.Command(executable)}
	p.cmd.Env = append(os.Environ(), plugin.EnvUnixSocketDir+"="+sockets)
	if err := p.tether.Attach(p.cmd); err != nil {
		return nil, err
	}
	p.host = plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig:  handshake,
		Plugins:          pluginSet(nil),
		Cmd:              p.cmd,
		SkipHostEnv:      true,
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		GRPCDialOptions:  dialOptions(),
		AutoMTLS:         platform.PluginsUseTCP,
		StartTimeout:     startTimeout,
		Stderr:           &p.stderr,
		Logger:           hclog.NewNullLogger(),
	})
	p.Client, err = connect(p.host)
	if err != nil {
		p.Kill()
		return nil, p.explainStart(err)
	}
	return p, nil
}

func connect(host *plugin.Client) (*Client, error) {
	protocol, err := host.Client()
	if err != nil {
		return nil, err
	}
	if err := protocol.Ping(); err != nil {
		return nil, err
	}
	client, err := protocol.Dispense(serviceName)
	if err != nil {
		return nil, err
	}
	return client.(*Client), nil
}

// explainStart replaces go-plugin's messages, which speak to the host's author.
func (p *Process) explainStart(err error) error {
	if p.cmd.Process == nil {
		return fmt.Errorf("it cannot be started (%w); build it for this machine with `go build`", err)
	}
	if found := regexp.MustCompile(`(?i)incompatible API version.*?Plugin version: (\d+)`).FindStringSubmatch(err.Error()); found != nil {
		return fmt.Errorf("it was built for protocol version %s, and this etymon speaks version %d; rebuild it with this release's SDK", found[1], Version)
	}
	message := "it did not answer as a plugin; its main function must call sdk.Serve, and print nothing before that"
	if printed := p.stderr.String(); printed != "" {
		message += ". It printed:\n" + printed
	}
	return errors.New(message)
}

// Kill ends the process and all that it started.
func (p *Process) Kill() {
	p.tether.Cut(p.cmd)
	done := make(chan struct{})
	go func() {
		p.host.Kill()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(killTimeout):
	}
}

// Pid returns the process's id.
func (p *Process) Pid() int { return p.cmd.Process.Pid }

// Alive reports whether the process is still running.
func (p *Process) Alive() bool { return !p.host.Exited() }

// Ended says how a killed process had ended, as in "exit status 2".
func (p *Process) Ended() string {
	if !p.host.Exited() || p.cmd.ProcessState == nil {
		return "no exit status"
	}
	return p.cmd.ProcessState.String()
}

// IsPlugin reports whether this process was started by [Start].
func IsPlugin() bool { return os.Getenv(handshake.MagicCookieKey) == handshake.MagicCookieValue }

func serveConfig(server Server) *plugin.ServeConfig {
	return &plugin.ServeConfig{
		HandshakeConfig: handshake,
		Plugins:         pluginSet(server),
		GRPCServer:      newGRPCServer,
		Logger:          hclog.NewNullLogger(),
	}
}

// Serve answers the process that started this one, until that one ends.
func Serve(server Server) {
	platform.DieWithParent()
	plugin.Serve(serveConfig(server))
}

// Loopback serves inside this process until ctx ends, over a real socket.
func Loopback(ctx context.Context, server Server) (*Client, error) {
	listening, closed := make(chan *plugin.ReattachConfig, 1), make(chan struct{})
	config := serveConfig(server)
	config.Test = &plugin.ServeTestConfig{Context: ctx, ReattachConfigCh: listening, CloseCh: closed}
	go plugin.Serve(config)
	select {
	case <-closed:
		return nil, errors.New("cannot open a socket in the temporary directory")
	case reattach := <-listening:
		defer os.Remove(reattach.Addr.String())
		client, err := connect(plugin.NewClient(&plugin.ClientConfig{
			HandshakeConfig:  handshake,
			Plugins:          pluginSet(nil),
			Reattach:         reattach,
			AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
			Logger:           hclog.NewNullLogger(),
		}))
		if err == nil {
			context.AfterFunc(ctx, func() { _ = client.conn.Close() })
		}
		return client, err
	}
}

// firstBytes keeps the start of what is written to it.
type firstBytes struct {
	mu   sync.Mutex
	kept bytes.Buffer
}

func (f *firstBytes) Write(p []byte) (int, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.kept.Write(p[:min(len(p), maxStderr-f.kept.Len())])
	return len(p), nil
}

func (f *firstBytes) String() string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return strings.TrimSpace(f.kept.String())
}
