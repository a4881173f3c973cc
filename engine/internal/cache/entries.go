package cache

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	"github.com/dgraph-io/badger/v4"
)

// The prefixes of Badger's keys.
const (
	smallPrefix   = "file/"
	resultPrefix  = "result/"
	ownerPrefix   = "owner/"
	runPrefix     = "run/"
	stampPrefix   = "stamp/"
	derivedPrefix = "derived/"
	suspectPrefix = "suspect/"
)

type entry struct {
	key   string
	value []byte
}

func jsonEntry[T any](key string, value T) entry {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err) // our own types, with no value that JSON lacks
	}
	return entry{key, encoded}
}

// sumField starts an entry that carries the digest of the rest of it.
const sumField = `{"sum":"`

// summed adds that field to a JSON object, since Badger checks nothing that it
// reads. It is optional, and a reader that does not know it passes it by.
func (e entry) summed() entry {
	fields := e.value[len("{"):]
	return entry{e.key, append([]byte(sumField+string(Sum(fields))+`",`), fields...)}
}

func intact(value []byte) bool {
	rest, summed := bytes.CutPrefix(value, []byte(sumField))
	digest, fields, _ := bytes.Cut(rest, []byte(`",`))
	return !summed || Sum(fields) == Digest(digest)
}

// write stores entries in order; not atomically, if there are very many.
func write(db *badger.DB, entries ...entry) error {
	if len(entries) == 0 {
		return nil
	}
	if err := checkRoom(db.Opts().Dir, minFree); err != nil {
		return err
	}
	batch := db.NewWriteBatch()
	defer batch.Cancel()
	for _, e := range entries {
		if err := batch.Set([]byte(e.key), e.value); err != nil {
			return err
		}
	}
	return batch.Flush()
}

func remove(db *badger.DB, keys ...string) error {
	batch := db.NewWriteBatch()
	defer batch.Cancel()
	for _, key := range keys {
		if err := batch.Delete([]byte(key)); err != nil {
			return err
		}
	}
	return batch.Flush()
}

func read(db *badger.DB, key string) (value []byte, found bool, err error) {
	err = db.View(func(txn *badger.Txn) error {
		item, err := txn.Get([]byte(key))
		if errors.Is(err, badger.ErrKeyNotFound) {
			return nil
		}
		found = err == nil
		if found {
			value, err = item.ValueCopy(nil)
		}
		return err
	})
	return value, found, err
}

// readJSON treats an entry that is damaged as absent, so that it is made again.
func readJSON[T any](db *badger.DB, key string) (value T, found bool, err error) {
	encoded, _, err := read(db, key)
	value, found = decode[T](encoded)
	return value, found, err
}

func decode[T any](encoded []byte) (value T, sound bool) {
	sound = encoded != nil && intact(encoded) && json.Unmarshal(encoded, &value) == nil
	return value, sound
}

// scan visits the entries under a prefix in order, by their keys without it.
func scan(db *badger.DB, prefix string, visit func(key string, value []byte) error) error {
	return db.View(func(txn *badger.Txn) error {
		it := txn.NewIterator(badger.IteratorOptions{Prefix: []byte(prefix)})
		defer it.Close()
		for it.Rewind(); it.Valid(); it.Next() {
			value, err := it.Item().ValueCopy(nil)
			if err == nil {
				err = visit(strings.TrimPrefix(string(it.Item().Key()), prefix), value)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}
