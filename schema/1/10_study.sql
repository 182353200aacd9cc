-- One row: the format of this file. pdevdb migrates an older one and refuses a newer one.
CREATE TABLE pdevdb_format (
    version INTEGER NOT NULL,  --: The number of the last migration applied.
    views_checksum BIGINT NOT NULL,  --: A checksum of the views' definitions; they are reinstalled when it differs.
    views VARCHAR[] NOT NULL  --: The views and macros that belong to pdevdb. Any other is the user's.
);

-- One row: what holds for the whole study.
CREATE TABLE study (
    language VARCHAR NOT NULL DEFAULT 'en',  --: The language of the dictionary and KWICs, as an ISO 639 code.
    scale_min DOUBLE,  --: The lowest rating on the scale; NULL until a scale is declared.
    scale_max DOUBLE,  --: The highest rating on the scale.
    made_up BOOLEAN NOT NULL DEFAULT false,  --: Whether any of the data is invented, as the demo's is.
    CHECK (scale_min < scale_max)
);
INSERT INTO study DEFAULT VALUES;

-- One row per stage that has run: what its result was made from, and whether it still holds.
CREATE TABLE result (
    stage VARCHAR PRIMARY KEY,  --: The stage's name.
    stale BOOLEAN NOT NULL,  --: True once an input has changed. The outputs are then empty until it runs again.
    note VARCHAR,  --: What the stage had to tell the user, such as why it gave no rows.
    settings VARCHAR NOT NULL,  --: The options it ran with, as JSON. They are used again until others are given.
    seed BIGINT,  --: Its random seed, if it uses one.
    outputs VARCHAR[] NOT NULL,  --: The tables, or rows of tables, that it fills.
    fingerprints MAP(VARCHAR, VARCHAR) NOT NULL,  --: A digest of each input and output when it ran.
    versions MAP(VARCHAR, VARCHAR) NOT NULL,  --: The versions of pdevdb and the libraries in use.
    computed_at TIMESTAMP NOT NULL  --: When it ran, in UTC.
);
