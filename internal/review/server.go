package review

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"
)

// maxRequestBytes holds a change for each of several hundred thousand stems.
const maxRequestBytes = 128 << 20

// Server listens on the loopback interface. Other users of the machine and pages in
// the same browser can reach that too, so every path begins with a token.
type Server struct {
	listener    net.Listener
	port, token string
}

// Listen takes a port, or with 0 any that is free.
func Listen(port int) (*Server, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return nil, err
	}
	return &Server{listener, strconv.Itoa(listener.Addr().(*net.TCPAddr).Port), rand.Text()}, nil
}

// URL is the address of the page.
func (s *Server) URL() string { return "http://" + s.listener.Addr().String() + "/" + s.token + "/" }

// Close gives up the port.
func (s *Server) Close() { _ = s.listener.Close() } // Serve may have done so

// Serve serves a session until the context ends.
func (s *Server) Serve(ctx context.Context, session *Session) error {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /{$}", session.servePage)
	routes.HandleFunc("GET /state", session.serveState)
	routes.HandleFunc("GET /answers", session.serveAnswers)
	routes.HandleFunc("POST /decisions", session.takeDecisions)
	for _, format := range []string{"xlsx", "tsv", "lift"} {
		routes.HandleFunc("GET /dictionary."+format, func(w http.ResponseWriter, r *http.Request) { session.serveDictionary(w, r, format) })
	}
	server := &http.Server{Handler: s.guard(http.StripPrefix("/"+s.token, routes)), ReadHeaderTimeout: time.Minute}

	var background sync.WaitGroup
	defer background.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	background.Go(func() { session.relearn(ctx) })
	context.AfterFunc(ctx, func() { _ = server.Close() })
	if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// guard checks Host against a name that an attacker has pointed at this machine, and
// Origin against another site's scripts.
func (s *Server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range map[string]string{
			"Cache-Control": "no-store", "Referrer-Policy": "same-origin", "X-Content-Type-Options": "nosniff",
			"Content-Security-Policy": "frame-ancestors 'none'", "Cross-Origin-Resource-Policy": "same-origin",
		} {
			w.Header().Set(name, value)
		}
		token, _, slash := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		switch origin := r.Header.Get("Origin"); {
		case r.Host != "127.0.0.1:"+s.port && r.Host != "localhost:"+s.port,
			origin != "" && origin != "http://"+r.Host,
			subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) != 1:
			http.Error(w, "Open the address that `etymon review` printed.", http.StatusForbidden)
		case !slash:
			http.Redirect(w, r, "/"+s.token+"/", http.StatusFound)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// An error in writing a response means that the browser has gone, so the handlers ignore it.

func (s *Session) servePage(w http.ResponseWriter, _ *http.Request) {
	now, edition := s.current()
	encoded, _ := json.Marshal(now) // it has only strings and finite numbers
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_ = edition.RenderForReview(w, encoded)
}

func (s *Session) serveState(w http.ResponseWriter, r *http.Request) {
	if now, _ := s.current(); r.FormValue("after") != strconv.Itoa(now.Version) {
		writeState(w, http.StatusOK, now)
		return
	}
	w.WriteHeader(http.StatusNoContent)
}

func writeState(w http.ResponseWriter, status int, now state) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(now)
}

// serveAnswers gives the edition's number and its index on a line each, and then its cards.
func (s *Session) serveAnswers(w http.ResponseWriter, _ *http.Request) {
	now, edition := s.current()
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	fmt.Fprintf(w, "%d\n%s\n%s", now.Edition, edition.Index, edition.Cards)
}

func (s *Session) takeDecisions(w http.ResponseWriter, r *http.Request) {
	var changes []change
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequestBytes)).Decode(&changes); err != nil {
		http.Error(w, "The request is not a list of changes.", http.StatusBadRequest)
		return
	}
	status := http.StatusOK
	if err := s.decide(changes); errors.Is(err, errConflict) {
		status = http.StatusConflict
	} else if err != nil {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
		return
	}
	now, _ := s.current()
	writeState(w, status, now)
}

func (s *Session) serveDictionary(w http.ResponseWriter, r *http.Request, format string) {
	edition, fault := s.settled(r.Context())
	if fault != "" {
		http.Error(w, "The dictionary would lack some decisions, since relearning failed. "+fault, http.StatusServiceUnavailable)
		return
	}
	file, err := edition.Dictionary(format)
	if err != nil {
		http.Error(w, err.Error(), http.StatusNotFound)
		return
	}
	defer file.Close()
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", "attachment; filename=dictionary."+format)
	_, _ = io.Copy(w, file)
}
