-- One row per version of a file that was loaded.
CREATE TABLE source (
    path VARCHAR NOT NULL,  --: Where the file was.
    checksum VARCHAR NOT NULL,  --: The SHA-256 of its bytes.
    kind VARCHAR,  --: What it was read as; NULL if it held no data.
    n_rows BIGINT NOT NULL,  --: How many rows or entries it had.
    n_faults BIGINT NOT NULL,  --: How many faults --skip-invalid passed over.
    options VARCHAR[] NOT NULL,  --: The options that it was read with.
    loaded_at TIMESTAMP NOT NULL,  --: When it was first loaded, in UTC.
    facts VARCHAR NOT NULL,  --: A digest of the tables when they last held its rows. While it matches, the file is not read again.
    PRIMARY KEY (path, checksum)
);
