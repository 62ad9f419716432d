"""The stored format. Step N takes a file from format N - 1 to N; a released step never changes.

Times are seconds since 1970, UTC.
"""

APPLICATION_ID = 0x70626D21  # "pbm!"

MIGRATIONS = (
    """
    CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

    -- The truth about each game. Rows are only ever added.
    CREATE TABLE events (
        id INTEGER PRIMARY KEY,
        game TEXT NOT NULL,
        at REAL NOT NULL,
        origin TEXT NOT NULL,       -- 'engine' or 'rules'
        type TEXT NOT NULL,
        version INTEGER NOT NULL,
        audience TEXT NOT NULL,     -- 'public', 'secret' or a seat
        telling TEXT NOT NULL,
        data TEXT NOT NULL,
        relayed INTEGER NOT NULL,   -- reaches each reader by their choice of delivery
        letter INTEGER,             -- the mail that caused it, and that mail's seat
        seat TEXT
    );
    CREATE INDEX events_game ON events (game, id);
    CREATE INDEX events_relayed ON events (game, id) WHERE relayed;

    -- What must be known about every game without replaying it.
    CREATE TABLE games (
        id TEXT PRIMARY KEY,
        source TEXT,                -- digest of the file last taken; none for a split-off table
        stage TEXT NOT NULL,        -- 'signup', 'play' or 'over'
        wake REAL,                  -- when something is next due
        readers INTEGER NOT NULL DEFAULT 0,
        bulletins INTEGER NOT NULL DEFAULT 0,   -- the most mails a day that must be kept room for
        letters INTEGER NOT NULL DEFAULT 0
    ) WITHOUT ROWID;
    CREATE INDEX games_wake ON games (wake) WHERE wake IS NOT NULL;
    CREATE INDEX games_stage ON games (stage);

    CREATE TABLE people (id INTEGER PRIMARY KEY, banned INTEGER NOT NULL DEFAULT 0);
    CREATE TABLE addresses (
        game TEXT NOT NULL,
        seat TEXT NOT NULL,
        rank INTEGER NOT NULL,      -- mail goes to rank 0; -1 is a former address
        address TEXT NOT NULL,
        mailbox TEXT NOT NULL,      -- the address without a plus tag or Gmail's dots
        person INTEGER NOT NULL REFERENCES people
    );
    CREATE INDEX addresses_seat ON addresses (game, seat, rank);
    CREATE INDEX addresses_mailbox ON addresses (mailbox);
    CREATE TABLE preferences (
        game TEXT NOT NULL,
        seat TEXT NOT NULL,
        told INTEGER NOT NULL,      -- the last relayed event that this seat was sent
        delivery TEXT,              -- 'instant', 'hourly', 'daily', 'stop', or the game's default
        zone TEXT,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
    CREATE TABLE scores (
        game TEXT NOT NULL,
        league TEXT NOT NULL,
        person INTEGER NOT NULL REFERENCES people,
        name TEXT NOT NULL,
        points INTEGER NOT NULL
    );

    -- Incoming mail, and what was made of it.
    CREATE TABLE letters (
        id INTEGER PRIMARY KEY,
        identity TEXT NOT NULL UNIQUE,
        arrived REAL NOT NULL,
        verdict TEXT,               -- none while it waits
        sender TEXT,
        message_id TEXT,
        game TEXT,
        seat TEXT,
        answers INTEGER,            -- the outbox row that it answers
        words TEXT,                 -- digests of its text, with and without digits
        shape TEXT,
        published INTEGER NOT NULL DEFAULT 0,
        answered INTEGER NOT NULL DEFAULT 0,
        tried INTEGER NOT NULL DEFAULT 0,   -- it held an order, or an attempt at one
        detail TEXT                 -- JSON, for `pbm explain`
    );
    CREATE INDEX letters_waiting ON letters (arrived, id) WHERE verdict IS NULL;
    CREATE INDEX letters_sender ON letters (sender, arrived);
    CREATE INDEX letters_message ON letters (message_id);
    CREATE TABLE raw (letter INTEGER PRIMARY KEY REFERENCES letters, content BLOB NOT NULL);

    -- Outgoing mail. Rows stay after sending, since answers name their keys.
    CREATE TABLE pages (id INTEGER PRIMARY KEY, content BLOB NOT NULL);  -- zlib of JSON
    CREATE TABLE outbox (
        id INTEGER PRIMARY KEY,
        key TEXT NOT NULL UNIQUE,
        kind TEXT NOT NULL,
        rank INTEGER NOT NULL,      -- lower leaves first
        address TEXT NOT NULL,
        page INTEGER NOT NULL REFERENCES pages,
        date REAL NOT NULL,
        game TEXT,
        seat TEXT,
        turn INTEGER,               -- the wait that it belongs to, if any
        reply_to TEXT,
        meaning TEXT,               -- JSON: what an answer to it means
        charge INTEGER REFERENCES charges,
        refusals INTEGER NOT NULL DEFAULT 0,
        retry REAL NOT NULL DEFAULT 0,
        sent REAL                   -- 0 if it was given up
    );
    CREATE INDEX outbox_unsent ON outbox (rank, id) WHERE sent IS NULL;
    CREATE INDEX outbox_unsent_game ON outbox (game, kind) WHERE sent IS NULL;
    CREATE INDEX outbox_sent ON outbox (sent, rank) WHERE sent IS NOT NULL;
    CREATE INDEX outbox_address ON outbox (address, id);
    CREATE INDEX outbox_talk ON outbox (game, date) WHERE kind = 'talk';
    CREATE TABLE charges (
        id INTEGER PRIMARY KEY,
        payer TEXT NOT NULL,
        cost INTEGER NOT NULL,
        urgent INTEGER NOT NULL,
        paid REAL                   -- its mail waits until then
    );
    CREATE INDEX charges_payer ON charges (payer, paid);
    CREATE INDEX charges_unpaid ON charges (id) WHERE paid IS NULL;

    CREATE TABLE alerts (
        key TEXT PRIMARY KEY,
        at REAL NOT NULL,
        text TEXT NOT NULL,
        spoiler INTEGER NOT NULL,   -- about a single mail, so not for a host who plays
        until REAL                  -- when it lapses, if nothing clears it
    ) WITHOUT ROWID;
    """,
    """
    -- A charge has a place in line, and may share a mail with others of its topic.
    ALTER TABLE charges RENAME COLUMN urgent TO priority;
    ALTER TABLE charges ADD COLUMN topic TEXT;
    ALTER TABLE charges ADD COLUMN queued REAL NOT NULL DEFAULT 0;
    UPDATE charges SET queued = coalesce(
        (SELECT min(date) FROM outbox WHERE sent IS NULL AND charge = charges.id), 0
    ) WHERE paid IS NULL;
    UPDATE charges SET priority = -2 WHERE payer = 'strangers';
    UPDATE charges SET priority = -1 WHERE id IN (SELECT charge FROM outbox WHERE kind = 'welcome');
    DROP INDEX charges_payer;
    DROP INDEX outbox_talk;
    CREATE INDEX charges_paid ON charges (paid);
    CREATE INDEX charges_topic ON charges (topic);
    -- The columns readers, bulletins and letters of games are not used from here on.

    -- Those who follow a game with no seat in it.
    CREATE TABLE spectators (
        game TEXT NOT NULL,
        mailbox TEXT NOT NULL,
        address TEXT NOT NULL,
        secrets INTEGER NOT NULL,   -- a host who is shown them
        told INTEGER NOT NULL,      -- the last event that they were sent
        shown INTEGER NOT NULL,     -- with secrets, the last of the players' mails
        PRIMARY KEY (game, mailbox)
    ) WITHOUT ROWID;
    CREATE TABLE standbys (         -- in the order of the queue
        game TEXT NOT NULL,
        mailbox TEXT NOT NULL,
        address TEXT NOT NULL,
        name TEXT NOT NULL,
        joining INTEGER NOT NULL,   -- found the game full, so takes a seat that sign-up frees
        UNIQUE (game, mailbox)
    );
    """,
)

FORMAT = len(MIGRATIONS)
