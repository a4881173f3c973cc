package cache

import "github.com/dgraph-io/badger/v4"

// Recall returns the struct that [Remember] kept under a name.
func Recall[T any](c *Cache, name string) (value T, found bool, err error) {
	var encoded []byte
	err = c.db.with(func(db *badger.DB) (err error) {
		encoded, _, err = read(db, derivedPrefix+name)
		return err
	})
	value, found = decode[T](encoded)
	return value, found, err
}

// Remember keeps a struct that can be worked out again, until the next
// collection. Its name must hold all that it depends on.
func Remember[T any](c *Cache, name string, value T) error {
	stored := jsonEntry(derivedPrefix+name, value).summed()
	if len(stored.value) > maxEntry {
		return nil
	}
	return c.db.with(func(db *badger.DB) error { return write(db, stored) })
}
