package sqlite

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
)

// The setting secure_delete overwrites a deleted row where it stands. That leaves two kinds of copy: older frames of
// the write-ahead log, and the places in pages from which SQLite once moved the row. VACUUM would remove those, but it
// holds up every turn while it rewrites the file, and any user may ask to be deleted. So the unused space is cleared
// here, a few pages at a time.

// Purge returns after a purge that started later than the call. Calls that wait meanwhile share the next.
func (b *backend) Purge(ctx context.Context) error {
	_, err := b.purges.Call(context.WithoutCancel(ctx), struct{}{})
	return err
}

func (b *backend) purgeGroup(ctx context.Context, calls []struct{}) ([]struct{}, error) {
	err := b.clearPages(ctx)
	if errors.Is(err, errAmbiguousPages) {
		_, err = b.writer.ExecContext(ctx, "VACUUM")
	}
	if err == nil {
		err = b.emptyLog(ctx)
	}
	return calls, err
}

func (b *backend) emptyLog(ctx context.Context) error {
	var busy, frames, copied int
	err := b.writer.QueryRowContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)").Scan(&busy, &frames, &copied)
	if err == nil && busy != 0 {
		err = errors.New("what was deleted is still in the write-ahead log, which another process is reading; try again")
	}
	return err
}

const (
	pagesAtOnce = 256
	// maxPages is the count up to which a page's first byte tells its kind. Pages that belong to no tree start with
	// a page number, whose first byte is then 0 or 1. A file with auto_vacuum has further pages that start with any.
	maxPages = 1<<25 - 1
)

var errAmbiguousPages = errors.New("the kind of a page cannot be told")

func (b *backend) clearPages(ctx context.Context) (err error) {
	for first, count := 1, 1; first <= count && err == nil; first += pagesAtOnce {
		err = b.transact(ctx, func(tx *sql.Tx) error {
			var autoVacuum int
			err := tx.QueryRowContext(ctx, "SELECT * FROM pragma_page_count, pragma_auto_vacuum").Scan(&count, &autoVacuum)
			switch {
			case err != nil:
				return err
			case count > maxPages || autoVacuum != 0:
				return errAmbiguousPages
			}
			return clearRange(ctx, tx, first, min(first+pagesAtOnce-1, count))
		})
	}
	return err
}

func clearRange(ctx context.Context, tx *sql.Tx, first, last int) error {
	read, err := tx.PrepareContext(ctx, "SELECT data FROM sqlite_dbpage WHERE pgno = $1")
	if err != nil {
		return err
	}
	defer func() { _ = read.Close() }() // only read
	for number := first; number <= last; number++ {
		var page []byte
		if err := read.QueryRowContext(ctx, number).Scan(&page); err != nil {
			return err
		}
		gap := unusedSpace(page)
		if bytes.Count(gap, []byte{0}) == len(gap) {
			continue
		}
		clear(gap)
		if _, err := tx.ExecContext(ctx, "UPDATE sqlite_dbpage SET data = $2 WHERE pgno = $1", number, page); err != nil {
			return err
		}
	}
	return nil
}

// unusedSpace returns the part of a B-tree's page between its list of cells and the cells, or nil for any other page.
// The layout is that of https://sqlite.org/fileformat2.html#b_tree_pages.
func unusedSpace(page []byte) []byte {
	const interiorIndex, interiorTable, leafIndex, leafTable = 2, 5, 10, 13
	var header int
	switch page[0] {
	case interiorIndex, interiorTable:
		header = 12
	case leafIndex, leafTable:
		header = 8
	default:
		return nil
	}
	from := header + 2*int(binary.BigEndian.Uint16(page[3:]))
	to := int(binary.BigEndian.Uint16(page[5:])-1) + 1 // 0 stands for 65,536
	if from > to || to > len(page) {
		return nil
	}
	return page[from:to]
}
