package wire

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"strconv"
	"sync"

	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/wrapperspb"
)

// Version is the protocol version. An engine and a plugin must agree on it.
const Version = 1

var handshake = plugin.HandshakeConfig{
	ProtocolVersion:  Version,
	MagicCookieKey:   "ETYMON_PLUGIN",
	MagicCookieValue: "7c1f0b5e",
}

// Server is the plugin's side of the protocol.
type Server interface {
	Describe() (Schema, error)
	// Run may call progress from any goroutine until it returns.
	Run(ctx context.Context, task Task, progress func(Progress)) Outcome
	// Share changes the running task's Cores.
	Share(cores int)
	// Ask answers a call to a language. The SDK is on both ends and owns the encoding.
	Ask(request []byte) ([]byte, error)
}

// The service has four methods, each a stream of byte strings, which spares
// us generated code.
const (
	serviceName    = "etymon.Plugin"
	methodDescribe = "Describe"
	methodRun      = "Run"
	methodShare    = "Share"
	methodAsk      = "Ask"
)

// event is one message of the Run stream; the last has the outcome.
type event struct {
	Progress *Progress `json:"progress,omitempty"`
	Outcome  *Outcome  `json:"outcome,omitempty"`
}

type grpcPlugin struct {
	plugin.NetRPCUnsupportedPlugin
	server Server
}

func pluginSet(server Server) plugin.PluginSet {
	return plugin.PluginSet{serviceName: &grpcPlugin{server: server}}
}

func (p *grpcPlugin) GRPCClient(_ context.Context, _ *plugin.GRPCBroker, conn *grpc.ClientConn) (any, error) {
	return &Client{conn: conn}, nil
}

func (p *grpcPlugin) GRPCServer(_ *plugin.GRPCBroker, s *grpc.Server) error {
	s.RegisterService(&grpc.ServiceDesc{
		ServiceName: serviceName,
		Streams: []grpc.StreamDesc{
			method(methodDescribe, p.describe),
			method(methodRun, p.run),
			method(methodShare, p.share),
			method(methodAsk, p.ask),
		},
	}, nil)
	return nil
}

func method(name string, handle func(stream grpc.ServerStream, request []byte) error) grpc.StreamDesc {
	return grpc.StreamDesc{StreamName: name, ServerStreams: true, Handler: func(_ any, stream grpc.ServerStream) error {
		var request wrapperspb.BytesValue
		if err := stream.RecvMsg(&request); err != nil {
			return err
		}
		return handle(stream, request.Value)
	}}
}

func sendJSON[T any](stream grpc.ServerStream, message T) error {
	encoded, err := json.Marshal(message)
	if err != nil {
		return err
	}
	return stream.SendMsg(wrapperspb.Bytes(encoded))
}

func (p *grpcPlugin) describe(stream grpc.ServerStream, _ []byte) error {
	schema, err := p.server.Describe()
	if err != nil {
		return err
	}
	return sendJSON(stream, schema)
}

func (p *grpcPlugin) run(stream grpc.ServerStream, request []byte) error {
	var task Task
	if err := json.Unmarshal(request, &task); err != nil {
		return err
	}
	var sending sync.Mutex
	outcome := p.server.Run(stream.Context(), task, func(progress Progress) {
		sending.Lock()
		defer sending.Unlock()
		_ = sendJSON(stream, event{Progress: &progress}) // a broken stream also cancels the stage
	})
	sending.Lock()
	defer sending.Unlock()
	return sendJSON(stream, event{Outcome: &outcome})
}

func (p *grpcPlugin) share(_ grpc.ServerStream, request []byte) error {
	cores, err := strconv.Atoi(string(request))
	if err == nil {
		p.server.Share(cores)
	}
	return err
}

func (p *grpcPlugin) ask(stream grpc.ServerStream, request []byte) error {
	answer, err := p.server.Ask(request)
	if err != nil {
		return err
	}
	return stream.SendMsg(wrapperspb.Bytes(answer))
}

// window is fixed, or gRPC would probe the socket's bandwidth with pings at every message.
const window = 16 << 20

func dialOptions() []grpc.DialOption {
	return []grpc.DialOption{grpc.WithStaticStreamWindowSize(window), grpc.WithStaticConnWindowSize(window)}
}

// newGRPCServer lifts the 4 MiB cap on messages, which a vocabulary exceeds. Its
// lasting workers keep the stack that each short stage would otherwise grow anew.
// Two of them are always taken by go-plugin's own streams.
func newGRPCServer(options []grpc.ServerOption) *grpc.Server {
	return grpc.NewServer(append(options, grpc.MaxRecvMsgSize(math.MaxInt32), grpc.NumStreamWorkers(3),
		grpc.StaticStreamWindowSize(window), grpc.StaticConnWindowSize(window))...)
}

// errSilent is the error of a call that ended without its answer.
var errSilent = errors.New("the plugin hung up without an answer")
