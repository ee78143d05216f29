package sqlstore

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/dialogkit/dialogkit/internal/file/textio"
)

// A Dialect is what differs in the schema.
type Dialect struct {
	Bytes  string // the type of any bytes; PostgreSQL's text and jsonb refuse U+0000
	Serial string // the type of a primary key that rises and is never used again
	Extra  string // further statements of version 1
}

// migrations take the schema from each version to the next. A released one is never changed.
func migrations(d Dialect) []string {
	types := strings.NewReplacer("BYTES", d.Bytes, "SERIAL", d.Serial)
	return []string{types.Replace(`
CREATE TABLE dialogkit_users (
	id BYTES PRIMARY KEY,
	human BYTES NOT NULL,
	version BIGINT NOT NULL, -- random, and new at each write
	seen BIGINT NOT NULL -- the latest finish of their dialogs
);
CREATE TABLE dialogkit_dialogs (
	position SERIAL,
	short_id BYTES NOT NULL UNIQUE,
	id BYTES NOT NULL,
	user_id BYTES NOT NULL REFERENCES dialogkit_users ON DELETE CASCADE,
	head BYTES NOT NULL,
	closed BOOLEAN NOT NULL,
	turns BIGINT NOT NULL,
	start BIGINT NOT NULL, -- microseconds since 1970
	finish BIGINT NOT NULL
);
CREATE INDEX dialogkit_dialogs_of_user ON dialogkit_dialogs (user_id, position);
CREATE TABLE dialogkit_turns (
	dialog BYTES NOT NULL REFERENCES dialogkit_dialogs (short_id) ON DELETE CASCADE,
	number BIGINT NOT NULL,
	message BYTES NOT NULL,
	answer BYTES NOT NULL,
	PRIMARY KEY (dialog, number)
);
CREATE TABLE dialogkit_keys (
	user_id BYTES NOT NULL,
	key BYTES NOT NULL,
	dialog BYTES NOT NULL REFERENCES dialogkit_dialogs (short_id) ON DELETE CASCADE,
	number BIGINT NOT NULL,
	PRIMARY KEY (user_id, key)
);
CREATE INDEX dialogkit_keys_of_dialog ON dialogkit_keys (dialog);
`) + d.Extra, types.Replace(`
CREATE TABLE dialogkit_commands (
	user_id BYTES NOT NULL, -- who may have no record
	key BYTES NOT NULL,
	command BYTES NOT NULL,
	given BIGINT NOT NULL, -- microseconds since 1970
	PRIMARY KEY (user_id, key)
);
`)}
}

// Open creates the schema, or brings it up to date.
func Open(ctx context.Context, db Backend, d Dialect) (Store, error) {
	return Store{db, &cache{}}, migrate(ctx, db, migrations(d))
}

// migrate lets replicas race: a step begins by inserting its number, so only one of them can take it.
func migrate(ctx context.Context, db Backend, steps []string) error {
	read := func() (version int, err error) {
		err = db.Query(ctx, statement(`SELECT coalesce(max(version), 0) FROM dialogkit_schema`), []any{&version}, func() {})
		return version, err
	}
	version, err := read()
	if err != nil {
		created := db.Script(ctx, `CREATE TABLE IF NOT EXISTS dialogkit_schema (version BIGINT PRIMARY KEY)`)
		if version, err = read(); err != nil {
			return cmp.Or(created, err)
		}
	}
	for version < len(steps) {
		next := version + 1
		stepErr := db.Script(ctx, fmt.Sprintf("INSERT INTO dialogkit_schema VALUES (%d);\n%s", next, steps[version]))
		if version, err = read(); err != nil || version < next {
			return fmt.Errorf("migrate the schema to version %d: %w", next, cmp.Or(stepErr, err))
		}
	}
	return textio.CheckVersion("database", version, len(steps))
}
