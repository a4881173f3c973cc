// Package memo does a piece of work once for each key.
package memo

import "sync"

// Map is safe for concurrent use, and its zero value is empty.
type Map[K comparable, V any] struct{ calls sync.Map }

// Get returns what the first f given for a key returned, waiting for it if need be.
func (m *Map[K, V]) Get(key K, f func() (V, error)) (V, error) {
	once, found := m.calls.Load(key)
	if !found {
		once, _ = m.calls.LoadOrStore(key, sync.OnceValues(f))
	}
	return once.(func() (V, error))()
}

// Set gives a key its value, in place of any that it has.
func (m *Map[K, V]) Set(key K, value V) {
	m.calls.Store(key, func() (V, error) { return value, nil })
}

// Forget lets the next Get of a key do its work again.
func (m *Map[K, V]) Forget(key K) { m.calls.Delete(key) }

// Tasks is a [Map] for work that has only an error to return.
type Tasks[K comparable] struct{ done Map[K, struct{}] }

// Do is as [Map.Get].
func (t *Tasks[K]) Do(key K, f func() error) error {
	_, err := t.done.Get(key, func() (struct{}, error) { return struct{}{}, f() })
	return err
}
