-- A group of annotators as it is stored, from what someone typed; NULL for none.
-- A model must not count as a person for a capital letter or a plural.
CREATE MACRO detail.group_name(typed) AS
    CASE lower(trim(nfc_normalize(typed)))
        WHEN '' THEN NULL
        WHEN 'none' THEN NULL
        WHEN 'models' THEN 'model'
        ELSE lower(trim(nfc_normalize(typed)))
    END;
