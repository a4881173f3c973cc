package cache

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/table"
	"github.com/dgraph-io/badger/v4/y"
)

// damageError is the error for a database that cannot be read.
type damageError struct{ cause error }

func (e damageError) Error() string {
	return fmt.Sprintf("the cache's database is damaged: %v; `etymon cache verify` recovers what it can", e.cause)
}

// A table of Badger is a row of blocks and then an index. Each ends with a count, a checksum
// and the checksum's length. A block's count is of the offsets before it, one for each
// entry. The index's is of its own bytes.
const (
	wordSize = 4
	// A checksum is a protocol buffer: this tag, and a CRC-32C as a varint.
	checksumTag = 0x10
	maxChecksum = 1 + binary.MaxVarintLen32
	// These bits of an entry's first byte say that it is deleted, or is in the value log.
	deletedBit, pointerBit = 1 << 0, 1 << 1
)

// trailer reads the end of a block or index, and returns what comes before its count.
func trailer(content []byte) (body []byte, count int, sum uint32, ok bool) {
	end := len(content) - wordSize
	if end < wordSize+maxChecksum {
		return nil, 0, 0, false
	}
	length := binary.BigEndian.Uint32(content[end:])
	if length < 2 || length > maxChecksum || content[end-int(length)] != checksumTag {
		return nil, 0, 0, false
	}
	start := end - int(length)
	value, n := binary.Uvarint(content[start+1 : end])
	return content[:start-wordSize], int(binary.BigEndian.Uint32(content[start-wordSize:])), uint32(value), n == int(length)-1
}

func checksum(content []byte) uint32 { return crc32.Checksum(content, y.CastagnoliCrcTable) }

// checkIndex finds the damage on which opening a table would panic, in a goroutine of Badger's own.
func checkIndex(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	last := func(n int) []byte {
		content := make([]byte, min(int64(n), size))
		read, _ := file.ReadAt(content, size-int64(len(content))) // a short read fails the checksum
		return content[:read]
	}
	const footer = 2*wordSize + maxChecksum
	if _, length, _, ok := trailer(last(footer)); ok {
		body, _, sum, ok := trailer(last(footer + length))
		if ok && length <= len(body) && checksum(body[len(body)-length:]) == sum {
			return nil
		}
	}
	return fmt.Errorf("its table %s is cut short or overwritten", filepath.Base(path))
}

// checkTables checks those of the manifest. Any other was left by a kill, and Badger deletes it.
func checkTables(dir string, manifest badger.Manifest) error {
	for id := range manifest.Tables {
		if err := checkIndex(table.NewFilename(id, dir)); err != nil {
			return err
		}
	}
	return nil
}

// version is an entry as one table has it.
type version struct {
	time uint64
	y.ValueStruct
}

// carve adds the entries of every whole block in a table. It needs no index, since
// it knows the end of a block by its form.
func carve(content []byte, newest map[string]version) {
	start := 0
	for end := range len(content) + 1 {
		body, count, sum, ok := trailer(content[start:end])
		entries := len(body) - count*wordSize
		if !ok || count == 0 || entries <= 0 || binary.NativeEndian.Uint32(body[entries:]) != 0 {
			continue
		}
		if checksum(content[start:start+len(body)+wordSize]) == sum {
			readBlock(body[:entries], body[entries:], newest)
		}
		start = end
	}
}

// readBlock decodes a sound block. An entry has how much of its key is as the
// first one's, the length of the rest, that rest, and its value.
func readBlock(entries, offsets []byte, newest map[string]version) {
	var first []byte
	for i := 0; i < len(offsets); i += wordSize {
		end := len(entries)
		if i+wordSize < len(offsets) {
			end = int(binary.NativeEndian.Uint32(offsets[i+wordSize:]))
		}
		entry := entries[binary.NativeEndian.Uint32(offsets[i:]):end]
		shared, own := binary.NativeEndian.Uint16(entry), int(binary.NativeEndian.Uint16(entry[2:]))
		key := append(bytes.Clone(first[:shared]), entry[wordSize:][:own]...)
		if i == 0 {
			first = key
		}
		found := version{time: y.ParseTs(key)}
		found.Decode(entry[wordSize+own:])
		if name := string(y.ParseKey(key)); found.time > newest[name].time {
			newest[name] = found
		}
	}
}

// salvage replaces a damaged database with all that is whole in its tables.
// It is called inside locked. The old one stays until the next garbage collection.
func (d *database) salvage() error {
	files, err := os.ReadDir(d.dir)
	if err != nil {
		return err
	}
	newest := map[string]version{}
	for _, file := range files {
		if filepath.Ext(file.Name()) != ".sst" {
			continue
		}
		content, err := os.ReadFile(filepath.Join(d.dir, file.Name()))
		if errors.Is(err, os.ErrPermission) {
			return err
		}
		carve(content, newest) // as far as the disk gave it
	}
	err = d.build(func(set func(key string, value []byte) error) error {
		for key, found := range newest {
			if found.Meta&(deletedBit|pointerBit) != 0 {
				continue
			}
			if err := set(key, found.Value); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return d.swap()
}

// Salvage rebuilds the database if it is damaged, and then returns what was wrong.
func (c *Cache) Salvage() (damage string, err error) {
	err = c.db.with(verifyTables)
	if found, ok := errors.AsType[damageError](err); ok {
		return found.cause.Error(), c.db.locked(c.db.salvage)
	}
	return "", err
}

var errBadBlock = damageError{errors.New("a block of one of its tables does not match its checksum")}

func verifyTables(db *badger.DB) error {
	if err := db.VerifyChecksum(); err != nil {
		return errBadBlock
	}
	return nil
}

// guarded calls f, and turns Badger's panic at a damaged block into an error.
func guarded(db *badger.DB, f func(*badger.DB) error) (err error) {
	defer func() {
		cause := recover()
		if cause != nil && !bytes.Contains(debug.Stack(), []byte("badger/v4/table.")) {
			panic(cause)
		}
		if cause != nil {
			err = errBadBlock
		}
	}()
	return f(db)
}

// FilesStarting lists the files whose content starts with a prefix.
func (c *Cache) FilesStarting(prefix string) (found []Digest, err error) {
	var inv inventory
	err = c.db.with(func(db *badger.DB) (err error) {
		inv, err = c.takeInventory(db)
		if err != nil {
			return err
		}
		return scan(db, smallPrefix, func(digest string, content []byte) error {
			if bytes.HasPrefix(content, []byte(prefix)) {
				found = append(found, Digest(digest))
			}
			return nil
		})
	})
	start := make([]byte, len(prefix))
	for digest := range inv.large {
		file, gone := os.Open(c.filePath(digest))
		if gone != nil {
			continue
		}
		if n, _ := io.ReadFull(file, start); string(start[:n]) == prefix {
			found = append(found, digest)
		}
		_ = file.Close()
	}
	return found, err
}
